#include <algorithm>
#include <unordered_set>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "frontends/dbt/project.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/rules/model.h"
#include "lint/registry.h"
#include "project/findings.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"
#include "semantic/types/base_type.h"
#include "semantic/types/type_names.h"

namespace headwater::dbt::contract_mismatch {
namespace {

using semantic::Type;
using semantic::TypeKind;

constexpr Rule kRule{"contract-mismatch"};

/// dbt runs the query and a cast to each declared type, and compares what the adapter calls the results.
bool differ(const Adapter& adapter, Type declared, Type given) {
  if (declared.is_unknown() || given.is_unknown() || given.kind() == TypeKind::kNull) return false;
  if (declared.kind() != given.kind()) return true;
  switch (given.kind()) {
    case TypeKind::kInteger:
      return declared.base() != given.base() &&
             std::max(declared.base()->bits, given.base()->bits) > adapter.contract_narrowest_integer;
    case TypeKind::kFloat: return adapter.contract_sees_float_width && declared.base() != given.base();
    case TypeKind::kDecimal:
      return declared.base() != given.base() ||
             (adapter.contract_sees_precision && !given.parameters().empty() &&
              !std::ranges::equal(declared.parameters(), given.parameters()));
    case TypeKind::kTime:
    case TypeKind::kTimestamp: return declared.base() != given.base();
    default: return false;
  }
}

Type declared_type(const semantic::Dialect& dialect, std::string_view written) {
  // dbt's `alias_types` makes `string` work everywhere.
  return equals_ignoring_case(written, "string") ? semantic::text_type(dialect)
                                                 : semantic::parse_type(dialect, written);
}

class ContractCheck {
 public:
  ContractCheck(const Model& model, const Model::State& state)
      : model_(model), state_(state), query_(*state.statement.schema) {}

  void run() {
    for (const DocumentedColumn& column : model_.node.columns) {
      promised_.insert(column.name.lower());
      promised_.insert(column_named(column.name.text()));
    }
    for (const DocumentedColumn& column : model_.node.columns) check_promised(column);
    for (std::size_t position = 0; position < query_.columns.size(); ++position) {
      const Name name = query_.columns[position].name.lower();
      if (promised_.contains(name)) continue;
      model_.report({.rule = kRule,
                     .location = place_of(position),
                     .message = formatted("the contract of `{}` has no column `{}`", model_.node.name.text(),
                                          name.text()),
                     .help = "add it to the contract, or leave it out here",
                     .related = {{"the contract", model_.node.properties}}});
    }
  }

 private:
  Location place_of(std::size_t position) const {
    return state_.rendered.map.origin_of(state_.statement.columns[position].span).location;
  }

  void check_promised(const DocumentedColumn& column) {
    const semantic::Column* given = find_column(query_, column.name);
    const bool is_field = given == nullptr && column.name.text().contains('.');
    if (given == nullptr) given = find_column(query_, column_named(column.name.text()));
    if (given == nullptr) {
      if (!query_.open && !query_.may_be_stale()) report_missing(column);
      return;
    }
    if (is_field) return;
    if (column.data_type.empty()) {
      const bool has_fields = std::ranges::any_of(model_.node.columns, [&](const DocumentedColumn& other) {
        return other.name.text().starts_with(column.name.str() + ".");
      });
      if (has_fields) return;
      return model_.report(
          {.rule = kRule,
           .location = model_.in_yaml(column.name_span),
           .message = formatted("an enforced contract needs a `data_type` for `{}`", column.name.text()),
           .help =
               given->type.is_fully_known() ? formatted("the model gives {}", given->type.spelling()) : ""});
    }
    const semantic::Dialect& dialect = *model_.project().dialect;
    const Adapter& adapter = *find_adapter(model_.project().target.type);
    const Location place = place_of(static_cast<std::size_t>(given - query_.columns.data()));
    if (adapter.contract_sees_case) check_case(column, *given, place);
    if (std::optional<semantic::MisspeltType> slip =
            semantic::find_misspelt_type(dialect, column.data_type)) {
      if (declared_type(dialect, column.data_type).is_unknown())
        model_.report({slip->is_certain ? kRule : as_warning(kRule), model_.in_yaml(column.data_type_span),
                       std::move(slip->message), std::move(slip->help)});
    }
    if (!differ(adapter, declared_type(dialect, column.data_type), given->type)) return;
    model_.report({.rule = kRule,
                   .location = place,
                   .message = formatted("`{}` is {}, but the contract says `{}`", column.name.text(),
                                        given->type.spelling(), column.data_type),
                   .help = "cast it, or change the contract",
                   .related = {{"the contract's type", model_.in_yaml(column.data_type_span)}}});
  }

  /// dbt compares the names that the engine gives, letter for letter.
  void check_case(const DocumentedColumn& column, const semantic::Column& given, const Location& place) {
    if (given.any_case || given.type.is_unknown() || column.name.lower() != given.name.lower() ||
        model_.project().dialect->names().stored(column.name, column.quote) == given.name)
      return;
    model_.report({.rule = kRule,
                   .location = model_.in_yaml(column.name_span),
                   .message = formatted("the contract promises `{}`, but the model spells it `{}`",
                                        column.name.text(), given.name.text()),
                   .help = "dbt compares their letter case too",
                   .related = {{"the model's column", place}}});
  }

  void report_missing(const DocumentedColumn& column) {
    SpellingSuggester suggester(column.name.lower().text());
    for (const semantic::Column& other : query_.columns) {
      if (!promised_.contains(other.name.lower())) suggester.offer(other.name.lower().text());
    }
    // A misspelling is one mistake, not a missing column and one too many.
    if (!suggester.best().empty()) promised_.insert(Name(suggester.best()));
    model_.report({.rule = kRule,
                   .location = model_.in_yaml(column.name_span),
                   .message = formatted("the contract promises `{}`, which `{}` does not give",
                                        column.name.text(), model_.node.name.text()),
                   .help = suggester.help(),
                   .related = {{"the model", model_.start()}}});
  }

  const Model& model_;
  const Model::State& state_;
  const semantic::Schema& query_;
  std::unordered_set<Name> promised_;
};

void check_rule(const Model& model) {
  if (!has_sound_columns(model)) return;
  const Name materialized = model.discovery.materialized;
  const bool is_enforced =
      model.relation.has_contract && model.node.kind == NodeKind::kModel &&
      (materialized == "table" || materialized == "view" || materialized == "incremental");
  if (is_enforced && model.node.language == Language::kPython && model.node.properties.file)
    model.report({kRule, model.node.properties, "a Python model cannot have an enforced contract"});
  if (!is_enforced || model.states.empty()) return;
  if (!model.node.columns.empty()) return ContractCheck(model, model.states.front()).run();
  // A file that could not be understood may hold them.
  if (!model.project().broken_files.empty()) return;
  model.report(
      {.rule = kRule,
       .location = model.node.properties.file ? model.node.properties : model.start(),
       .message = formatted("`{}` has an enforced contract that lists no columns", model.node.name.text()),
       .help = "list each column in YAML, with its `data_type`"});
}

const lint::Registration kRegistration({
    .rule = kRule,
    .page =
        {lint::Topic::kMetadata,
         "A model's columns or types differ from its enforced contract.",
         R"(dbt refuses to build such a model, but only finds out in the warehouse. Types compare as they do in dbt: synonyms are equal, lengths
do not count, and precision counts in DuckDB alone. Unknown types and the fields of structs are not compared.)",
         {R"(# models/schema.yml
models:
  - name: fees
    config: {contract: {enforced: true}}
    columns: [{name: fee, data_type: bigint}])",
          R"(-- models/fees.sql
select 1.5 as fee)"},
         {R"(-- models/fees.sql
select 2::int8 as fee)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::dbt::contract_mismatch
