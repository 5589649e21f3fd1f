#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "base/words.h"
#include "frontends/dbt/project.h"
#include "frontends/dbt/rules/model.h"
#include "jinja/scan.h"
#include "jinja/template.h"
#include "lint/registry.h"
#include "lint/template_text.h"
#include "parser/qualifiers.h"
#include "semantic/dialect.h"

namespace headwater::dbt::hard_coded_relation {
namespace {

constexpr Rule kRule{"hard-coded-relation", Severity::kWarning};

/// The call that names the table.
std::string call_for(const Model& model, const Node& table) {
  if (&table == &model.node) return "this";
  if (table.source)
    return formatted("source('{}', '{}')", table.source->source_name.text(), table.name.text());
  const std::string package =
      table.package == model.node.package ? "" : formatted("'{}', ", table.package.text());
  return formatted("ref({}'{}'{})", package, table.name.text(),
                   table.version.empty() ? "" : formatted(", v='{}'", table.version));
}

/// A name without its schema may mean another table, and a `ref` to what lies downstream closes a cycle.
bool is_safe(const Model& model, const ManifestNode& table, const semantic::ObjectName& name) {
  const auto is_plain = [](Name each) { return std::ranges::all_of(each.text(), is_word_character); };
  if (name.parts.size() < 2 || !is_plain(table.node->name) || table.discovery->is_ephemeral()) return false;
  if (table.node->source) return is_plain(table.node->source->source_name);
  return !model.leads_to(table);
}

/// Each `main.` of a `main.orders.id` in the text, where `table` is `main.orders`.
std::vector<Span> schema_qualifiers(std::string_view text, const semantic::ObjectName& table,
                                    const parser::Syntax& syntax) {
  std::vector<Span> qualifiers;
  for (const std::vector<ast::Identifier>& parts : parser::find_qualifiers(text, syntax)) {
    for (std::size_t index = 1; index < std::min<std::size_t>(parts.size(), 3); ++index) {
      if (parts[index].name.lower() == table.parts.back().lower() &&
          parts[index - 1].name.lower() == table.parts.end()[-2].lower())
        qualifiers.push_back({parts.front().span.begin, parts[index].span.begin});
    }
  }
  return qualifiers;
}

/// The call names another schema under another target, so the columns have to lose that qualifier too.
std::vector<Edit> fix_for(const Model& model, const Model::State& state, const semantic::ObjectName& name,
                          const std::string& call) {
  const SourceMap& map = state.rendered.map;
  const std::optional<Edit> replacement = lint::edit_of(name.span, call, map);
  if (!replacement) return {};
  const Location& written = replacement->location;
  if (jinja::scan(written.file->text()).is_in_raw_block(written.span.begin)) return {};

  const parser::Syntax& syntax = model.project().dialect->syntax();
  const auto is_editable = [&](Span qualifier) { return lint::edit_of(qualifier, "", map).has_value(); };
  if (!std::ranges::all_of(schema_qualifiers(state.rendered.text, name, syntax), is_editable)) return {};
  // The template is searched too, for the branches that this target does not take.
  const Location& whole = model.relation.location;
  std::vector<Edit> edits = {*replacement};
  for (const Span qualifier : schema_qualifiers(whole.text(), name, syntax))
    edits.push_back({{written.file, span_at(whole.span.begin + qualifier.begin, qualifier.size())}, ""});
  const auto is_namesake = [&](const TableLookup& other) {
    return other.name.parts.back().lower() == name.parts.back().lower() && other.name.parts != name.parts;
  };
  return edits.size() > 1 && std::ranges::any_of(state.lookups, is_namesake) ? std::vector<Edit>() : edits;
}

void check_table(const Model& model, const Model::State& state, const semantic::ObjectName& name) {
  // A name that a template puts together already follows the environment.
  const Origin origin = state.rendered.map.origin_of(name.span);
  if (!origin.is_exact || model.project().dialect->is_system_table(name.parts)) return;
  const ManifestNode* const table = model.find_table(name.parts);
  // `unknown-table` speaks for a bare name.
  if (table == nullptr && name.parts.size() == 1) return;
  const auto is_same = [&](const Finding& other) {
    return other.diagnostic.rule == kRule && other.diagnostic.location.span == origin.location.span;
  };
  if (std::ranges::any_of(model.findings, is_same)) return;

  Finding finding{
      {.rule = kRule,
       .location = origin.location,
       .message = formatted("dbt cannot see that this reads {}", lint::quoted_code(origin.location.text())),
       .help = "declare it as a source, and write `{{ source(...) }}`"}};
  if (table != nullptr) {
    const std::string replacement = "{{ " + call_for(model, *table->node) + " }}";
    finding.diagnostic.help = formatted("write `{}`", replacement);
    if (is_safe(model, *table, name)) finding.fix = fix_for(model, state, name, replacement);
  }
  model.findings.push_back(std::move(finding));
}

void check_rule(const Model& model) {
  if (model.node.kind != NodeKind::kModel && model.node.kind != NodeKind::kSnapshot) return;
  for (const Model::State& state : model.states) {
    for (const TableLookup& lookup : state.lookups) check_table(model, state, lookup.name);
  }
}

const lint::Registration kRegistration({
    .rule = kRule,
    .page =
        {lint::Topic::kMetadata,
         "A model names a table in plain text, in place of `ref` or `source`.",
         R"(dbt cannot order, select or redirect what it cannot see, so a development run reads production data. The warehouse's own tables, and
names that a template puts together, are accepted. `--fix` writes the call if a qualified name matches one node and closes no cycle.)",
         {R"(# models/sources.yml
sources: [{name: stripe, tables: [{name: charges}]}])",
          R"(-- models/charges.sql
select id from stripe.charges)"},
         {R"(-- models/charges.sql
select id from {{ source('stripe', 'charges') }})"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::dbt::hard_coded_relation
