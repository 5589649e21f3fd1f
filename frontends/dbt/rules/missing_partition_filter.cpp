#include <algorithm>
#include <array>

#include "base/format.h"
#include "frontends/dbt/partition_filter.h"
#include "frontends/dbt/render/reads.h"
#include "frontends/dbt/rules/model.h"
#include "lint/registry.h"
#include "parser/scan.h"
#include "semantic/dialect.h"

namespace headwater::dbt::missing_partition_filter {
namespace {

using Lexemes = std::span<const Lexeme>;

constexpr Rule kRule{"missing-partition-filter"};

constexpr auto kFilterWords = std::to_array<std::string_view>({"where", "on", "using", "having", "qualify"});
constexpr auto kOtherClauses = std::to_array<std::string_view>({"select", "group", "order", "join"});
constexpr auto kAggregates = std::to_array<std::string_view>({"max", "min", "count", "sum", "avg"});

bool is_one_of(const Lexeme& word, std::span<const std::string_view> spellings) {
  return std::ranges::any_of(spellings, [&](std::string_view spelling) { return word.is(spelling); });
}

/// Whether a filter names the column, or may leave nothing to read.
bool may_filter(Lexemes words, Name column) {
  std::vector<bool> in_filter = {false};  // For each bracket that is open.
  for (const Lexeme& word : words) {
    if (word.opens_bracket()) in_filter.push_back(in_filter.back());
    if (word.closes_bracket() && in_filter.size() > 1) in_filter.pop_back();
    if (is_one_of(word, kFilterWords)) in_filter.back() = true;
    if (is_one_of(word, kOtherClauses)) in_filter.back() = false;
    if (in_filter.back() && word.is_name() && equals_ignoring_case(word.text, column.text())) return true;
  }
  return std::ranges::adjacent_find(words, [](const Lexeme& first, const Lexeme& second) {
           return (first.is("limit") && second.is("0")) ||
                  (first.is("where") && (second.is("false") || second.is("0") || second.is("1")));
         }) != words.end();
}

/// Whether the table is all that follows FROM in `(select max(day) from t)`, where no outer filter can reach
/// it.
bool is_aggregated_whole(Lexemes words, Span table) {
  const auto first =
      std::ranges::find_if(words, [&](const Lexeme& word) { return word.span.begin >= table.begin; });
  const auto next =
      std::ranges::find_if(words, [&](const Lexeme& word) { return word.span.begin >= table.end; });
  if (first == words.begin() || !first[-1].is("from") || (next != words.end() && !next->is(")")))
    return false;
  bool aggregates = false;
  for (auto word = first - 1; word != words.begin() && !word->is("select"); --word) {
    if (word->is("over")) return false;
    aggregates = aggregates || (is_one_of(*word, kAggregates) && word[1].is("("));
  }
  return aggregates;
}

/// Whether the result takes anything from the table, and no filter or join reads the column under any name.
bool is_read_unfiltered(const semantic::BoundStatement& statement, Name table, Name column) {
  bool is_read = std::ranges::contains(statement.passes, table, &semantic::StarPass::relation);
  bool is_filtered = false;
  const auto note = [&](std::span<const semantic::ColumnSource> sources) {
    for (const semantic::ColumnSource& source : sources) {
      if (source.relation != table) continue;
      is_read = is_read || source.certain;
      is_filtered =
          is_filtered || (source.column.lower() == column &&
                          (source.via == semantic::Via::kFilter || source.via == semantic::Via::kJoin));
    }
  };
  note(statement.influences);
  for (const semantic::OutputColumn& output : statement.columns) note(output.sources);
  return is_read && !is_filtered;
}

void check_table(const Model& model, const Model::State& state, const TableLookup& lookup) {
  const ManifestNode* const table = model.manifest.find(lookup.answer.id);
  if (table == nullptr || table->node->source) return;
  model.view.reader().read(key_of(ReadKind::kNamedNodes, {}, table->node->name));
  const Name column = required_partition_column(*table->discovery->config);
  const Name stored_as = table->discovery->materialized;
  if (column.empty() || column_named(column.text()) != column ||
      (stored_as != "table" && stored_as != "incremental"))
    return;

  const std::string& text = state.rendered.text;
  std::vector<Lexeme> words = parser::scan(text, span_at(0, text.size()), model.project().dialect->syntax());
  std::erase_if(words, [](const Lexeme& word) { return word.kind == Lexeme::Kind::kComment; });
  const bool is_scanned =
      is_aggregated_whole(words, lookup.name.span)
          ? is_read_unfiltered(state.statement, table->id(), {}) || &model.entry == table
          : is_read_unfiltered(state.statement, table->id(), column) && !may_filter(words, column);
  if (!is_scanned) return;
  const bool is_first_run = model.states.size() > 1 && &state == model.states.data();
  model.report({.rule = kRule,
                .location = state.rendered.map.origin_of(lookup.name.span).location,
                .message = formatted("`{}` requires a filter on `{}`, and this reads all of it",
                                     table->node->name.text(), column.text()),
                .help = formatted("add a WHERE that limits `{}`{}", column.text(),
                                  is_first_run ? ", on the first run too" : "")});
}

void check_rule(const Model& model) {
  if (model.project().target.type != "bigquery" || !has_sound_columns(model)) return;
  // A view is not run, and whoever reads it may bring the filter.
  const Name stored_as = model.discovery.materialized;
  if ((stored_as != "table" && stored_as != "incremental" && stored_as != "snapshot") ||
      model.discovery.enabled != Enabled::kYes)
    return;
  for (const Model::State& state : model.states) {
    if (state.statement.gap) continue;
    for (const TableLookup& lookup : state.lookups) check_table(model, state, lookup);
  }
}

const lint::Registration kRegistration({
    .rule = kRule,
    .page =
        {lint::Topic::kProjects,
         "A model reads all of a table whose config has `require_partition_filter`.",
         R"(BigQuery refuses the query. Any filter or join on the partition's column is accepted, and so is a view or an ephemeral model,
since its reader may bring the filter.)",
         {R"(# headwater.yml
dialect: bigquery)",
          R"(-- models/visits.sql
{{ config(materialized='table', partition_by={'field': 'day'}, require_partition_filter=true) }}
select current_date as day, 1 as pages)",
          R"(-- models/recent_pages.sql
{{ config(materialized='table') }}
select sum(pages) as pages from {{ ref('visits') }})"},
         {R"(-- models/recent_pages.sql
{{ config(materialized='table') }}
select sum(pages) as pages from {{ ref('visits') }} where day >= '2025-01-01')"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::dbt::missing_partition_filter
