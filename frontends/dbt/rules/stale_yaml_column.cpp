#include <algorithm>
#include <array>
#include <span>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/words.h"
#include "frontends/dbt/consumers/consumer.h"
#include "frontends/dbt/load/python_calls.h"
#include "frontends/dbt/rules/config_columns.h"
#include "frontends/dbt/rules/declared.h"
#include "frontends/dbt/rules/model.h"
#include "frontends/dbt/scripts/constraints.h"
#include "jinja/scan.h"
#include "lint/registry.h"

namespace headwater::dbt::stale_yaml_column {
namespace {

constexpr Rule kRule{"stale-yaml-column", Severity::kWarning};

/// The arguments of well-known tests that name columns of the tested table.
constexpr auto kColumnArguments =
    std::to_array<std::string_view>({"column_name", "combination_of_columns", "column_list"});

/// Whether the schema is certain not to have the column that `written` names.
bool lacks(const semantic::Schema& schema, std::string_view written) {
  if (schema.open || schema.origin == semantic::Schema::Origin::kCatalog) return false;
  if (find_column(schema, Name(written)) != nullptr) return false;
  const Name name = column_named(written);
  return !name.empty() && find_column(schema, name) == nullptr;
}

/// A column that is `documented` is not offered, since it would then have two entries.
std::string suggestion(const semantic::Schema& schema, std::string_view written,
                       std::span<const DocumentedColumn> documented = {}) {
  SpellingSuggester suggester(to_lower(written));
  const auto name_of = [](const DocumentedColumn& entry) { return entry.name.lower(); };
  for (const semantic::Column& column : schema.columns) {
    if (!std::ranges::contains(documented, column.name.lower(), name_of))
      suggester.offer(column.name.lower().text());
  }
  return suggester.help();
}

/// Whether another state, or a branch of the template that was not taken, may give the column.
bool may_give(const Model& model, std::string_view written) {
  if (model.states.empty()) return false;
  if (!lacks(*model.states.back().statement.schema, written)) return true;
  const std::string_view text = model.relation.location.file->text();
  const jinja::ScannedTemplate scanned = jinja::scan(text);
  return std::ranges::any_of(find_word(text, column_named(written).text()), [&](Span word) {
    return !model.states.front().rendered.map.rendered_offset(word.begin) && scanned.is_in_branch(word.begin);
  });
}

bool is_missing(const Model& model, std::string_view written) {
  return lacks(*model.relation.schema, written) && !may_give(model, written);
}

Diagnostic missing_column(const Model& model, std::string_view written, std::string_view role,
                          const Location& location) {
  const semantic::Schema& schema = *model.relation.schema;
  Diagnostic diagnostic{
      .rule = kRule,
      .location = location,
      .message = formatted("`{}` has no column `{}`{}", model.node.name.text(), written, role),
      .help = suggestion(schema, written)};
  if (model.relation.location.file &&
      diagnostic.location.file->path() != model.relation.location.file->path())
    diagnostic.related.push_back({"its columns come from here", model.start()});
  return diagnostic;
}

void check_name(const Model& model, std::string_view written, std::string_view role,
                const Location& location) {
  if (is_missing(model, written)) model.report(missing_column(model, written, role, location));
}

void check_relationship(const Model& model, const GenericTest& test) {
  const std::optional<std::string> to = text_member(*test.arguments, "to");
  const std::optional<std::string> field = text_member(*test.arguments, "field");
  const std::optional<Reference> reference = to && field ? parse_reference(*to, test.location) : std::nullopt;
  const ManifestNode* const target = reference ? model.resolve(*reference) : nullptr;
  const semantic::SchemaPtr schema = target == nullptr ? nullptr : model.schema_of(*target);
  if (!schema || !lacks(*schema, *field) ||
      std::ranges::contains(schema->excused, column_named(*field), &Name::lower))
    return;
  const auto place = std::ranges::find(test.argument_locations, "field",
                                       [](const auto& each) { return std::string_view(each.first); });
  model.findings.push_back(
      {{.rule = kRule,
        .location = place == test.argument_locations.end() ? test.location : place->second,
        .message = formatted("`{}` has no column `{}` to refer to", target->node->name.text(), *field),
        .help = suggestion(*schema, *field)},
       {{.message = "its columns come from here", .relation = target->id()}}});
}

void check_tests(const Model& model, std::span<const GenericTest> tests) {
  for (const GenericTest& test : tests) {
    if (test.argument_locations.empty() || !is_enabled(test)) continue;
    if (test_name(test) == "relationships" || test_name(test) == "relationships_where")
      check_relationship(model, test);
    // Such a test may just as well say that a column is absent.
    if (test_name(test).starts_with("expect_table_columns")) continue;
    for (const auto& [argument, location] : test.argument_locations) {
      if (std::ranges::contains(kColumnArguments, argument) && !location.text().contains('.'))
        check_name(model, location.text(), " to test", location);
    }
  }
}

void check_constraint(const Model& model, const Constraint& constraint) {
  const Rule rule =
      reaches_engine(model.manifest.library(), model.entry, constraint) ? Rule{kRule.name} : kRule;
  for (const std::string& name : constraint.columns) {
    if (!is_missing(model, name)) continue;
    Diagnostic missing = missing_column(model, name, " for its constraint", constraint.location);
    missing.rule = rule;
    model.report(std::move(missing));
  }
  const std::optional<Reference> reference = parse_reference(constraint.to, constraint.location);
  const ManifestNode* const target = reference ? model.resolve(*reference) : nullptr;
  const semantic::SchemaPtr schema = target == nullptr ? nullptr : model.schema_of(*target);
  for (const std::string& name : constraint.to_columns) {
    if (!schema || !lacks(*schema, name) || !lacks_column(*schema, column_named(name))) continue;
    model.report({rule, constraint.location,
                  formatted("`{}` has no column `{}` to refer to", target->node->name.text(), name),
                  suggestion(*schema, name)});
  }
}

/// A source's YAML describes the warehouse, of which we only know what was imported or is in the catalog.
void check_source(const Model& model) {
  const Node& node = model.node;
  const bool is_from_catalog = node.catalog_schema && model.relation.schema->may_be_stale();
  if (model.entry.built_by || (!node.is_imported && !is_from_catalog)) return;
  semantic::Schema listed = is_from_catalog ? *node.catalog_schema : *model.relation.schema;
  listed.origin = semantic::Schema::Origin::kListed;
  for (const DocumentedColumn& column : node.columns) {
    const std::string_view name = column.name.text();
    if (!lacks(listed, name)) continue;
    const std::string help = suggestion(listed, name, node.columns);
    model.report({is_from_catalog ? rules::kStaleCatalog : kRule, model.in_yaml(column.name_span),
                  formatted("the {} has no column `{}` for `{}`", is_from_catalog ? "catalog" : "import",
                            name, node.name.text()),
                  !help.empty()
                      ? help
                      : formatted("remove it here or, if it is new, run `{}` again",
                                  is_from_catalog ? "dbt docs generate" : "headwater sources import")});
  }
}

void check_rule(const Model& model) {
  if (!has_sound_columns(model)) return;
  const Node& node = model.node;
  check_tests(model, node.tests);
  for (const DocumentedColumn& column : node.columns) check_tests(model, column.tests);
  if (node.kind == NodeKind::kSource) return check_source(model);
  if (node.kind != NodeKind::kModel && node.kind != NodeKind::kSnapshot && node.kind != NodeKind::kSeed)
    return;
  check_config_columns(model, kRule, &is_missing);
  for (const Constraint& constraint : node.constraints) check_constraint(model, constraint);
  for (const DocumentedColumn& column : node.columns) {
    for (const Constraint& constraint : column.constraints) check_constraint(model, constraint);
  }
  // `contract-mismatch` speaks for these.
  if (std::ranges::contains(model.findings, Rule{"contract-mismatch"},
                            [](const Finding& each) { return each.diagnostic.rule; }))
    return;
  for (const DocumentedColumn& column : node.columns) {
    if (!is_missing(model, column.name.text())) continue;
    Diagnostic missing = missing_column(model, column.name.text(), "", model.in_yaml(column.name_span));
    missing.help = suggestion(*model.relation.schema, column.name.text(), node.columns);
    model.report(std::move(missing));
  }
}

const lint::Registration kRegistration({
    .rule = kRule,
    .page =
        {lint::Topic::kMetadata,
         "YAML or a config names a column that the model does not have.",
         R"(Its tests fail, and its description is lost. The rule reads documented columns, constraints, the columns of tests, the `field` of
`relationships`, and the settings that name columns, such as `unique_key`, `partition_by`, `indexes` and `event_time`.
A setting's finding is an error where this adapter's build would fail, on the first run or on a later one. It is silent if the model may
have more columns than are known, or if a branch of its template that was not taken names the column. A source's columns are compared
with those that were [imported](sources.md).)",
         {R"(# models/schema.yml
models:
  - name: fees
    columns: [{name: fee, data_tests: [not_null]}])",
          R"(-- models/fees.sql
select 1.5 as fee_amount)"},
         {R"(-- models/fees.sql
select 1.5 as fee)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::dbt::stale_yaml_column
