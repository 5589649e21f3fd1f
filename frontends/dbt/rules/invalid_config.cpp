#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/entry_checks.h"
#include "frontends/dbt/render/macros.h"
#include "frontends/dbt/rules/node_config.h"
#include "lint/registry.h"
#include "project/findings.h"

namespace headwater::dbt {
namespace {

using shape::Fault;

/// Null for a node whose settings are judged in its YAML.
const shape::Record* record_of(const Node& node) {
  static const shape::Record* const of_model = shape::find_record("model_config");
  if (node.declaration) return nullptr;
  switch (node.kind) {
    case NodeKind::kModel: return of_model;
    case NodeKind::kSeed: return shape::find_record("seed_config");
    case NodeKind::kSnapshot: return shape::find_record("snapshot_config");
    case NodeKind::kAnalysis: return shape::find_record("analysis_config");
    case NodeKind::kTest: return shape::find_record("test_config");
    default: return nullptr;
  }
}

/// Whether the node's template could call it by its bare name.
bool sees_macro(const Model& model, std::string_view name) {
  return has_macro(model, model.node.package, name) || has_macro(model, model.project().name, name);
}

bool has_snapshot_strategy(const Model& model, std::string_view name) {
  const std::size_t dot = name.find('.');
  if (dot == std::string_view::npos) return sees_macro(model, formatted("snapshot_{}_strategy", name));
  const Name package(name.substr(0, dot));
  if (model.project().find_package(package) == nullptr)
    return package == builtin_package() || !model.project().missing_packages.empty();
  return has_macro(model, package, formatted("snapshot_{}_strategy", name.substr(dot + 1)));
}

bool may_be_defined(const Model& model, const shape::Format& format, std::string_view name) {
  if (format.name == "materialization")
    return !model.project().missing_packages.empty() || has_materialization(model, name);
  if (format.name == "snapshot-strategy") return has_snapshot_strategy(model, name);
  std::string strategy(name);
  std::ranges::replace(strategy, '+', '_');
  return sees_macro(model, formatted("get_incremental_{}_sql", strategy));
}

/// Whether a setting may be there, though the config lacks it.
bool may_have_more_settings(const Model& model) {
  if (model.discovery.error || !model.discovery.knows_all_dependencies) return true;
  if (model.node.language == Language::kSql && !model.discovery.sql.file) return true;
  model.view.reader().read(key_of(ReadKind::kNodeNames));
  return !model.node.properties.file &&
         std::ranges::any_of(model.project().broken_files, [&](const SourceFilePtr& file) {
           return file->text().empty() || file->text().contains(model.node.name.text());
         });
}

/// Nothing for a fault that is not certain, or that the check of a YAML file reports.
std::optional<Location> place_of(const Model& model, const Fault& fault) {
  if (fault.is_for_build && !is_built_as_usual(model)) return std::nullopt;
  if (fault.kind == Fault::Kind::kUnknownKey && fault.text == fault.setting)
    return find_key_in_calls(model, fault.text);
  if (fault.kind == Fault::Kind::kMissingKey && may_have_more_settings(model)) return std::nullopt;
  if (fault.setting == "@table") return find_setting(model, "alias", fault.text).value_or(model.start());
  std::optional<Location> place;
  if (fault.kind != Fault::Kind::kBadValue && !fault.text.empty())
    place = find_key_in_calls(model, fault.text);
  if (!place && model.discovery.config->contains(fault.setting))
    place = find_setting(model, fault.setting, fault.text);
  return place ? *place : place_for_settings(model);
}

void check_name(const Model& model) {
  const Node& node = model.node;
  if (!node.name.text().contains(' ')) return;
  const bool is_refused =
      flag_member(*model.project().flags, "require_resource_names_without_spaces").value_or(true) &&
      model.discovery.enabled == Enabled::kYes;
  model.report(
      {.rule = is_refused ? shape::kInvalidConfig : as_warning(shape::kInvalidConfig),
       .location = node.kind == NodeKind::kSnapshot ? node.definition : model.start(),
       .message = formatted("the name of the {} `{}` has a space", kind_name(node.kind), node.name.text()),
       .help = "rename it"});
}

void check_group(const Model& model) {
  const std::optional<std::string> group = text_member(*model.discovery.config, "group");
  if (!group) return;
  model.view.reader().read(key_of(ReadKind::kGroups));
  model.view.reader().read(key_of(ReadKind::kNodeNames));
  if (std::optional<Diagnostic> refusal = refusal_of_group(model.project(), model.discovery)) {
    refusal->location = find_setting(model, "group", *group).value_or(place_for_settings(model));
    model.report(std::move(*refusal));
  }
}

void check_rule(const Model& model) {
  const shape::Record* const record = record_of(model.node);
  if (record == nullptr) return;
  check_name(model);
  check_group(model);
  const shape::Host host{
      .accepts = [&](const shape::Format& format,
                     std::string_view text) { return may_be_defined(model, format, text); },
      .is_merged = true};
  for (Fault& fault : validate_config(model, *record, host)) {
    const std::optional<Location> place = place_of(model, fault);
    if (!place) continue;
    if (model.discovery.enabled == Enabled::kMaybe && fault.setting != "enabled") fault.is_error = false;
    model.report(shape::to_diagnostic(std::move(fault), shape::kInvalidConfig, *place));
  }
}

const lint::Registration kInvalidConfig({
    .rule = shape::kInvalidConfig,
    .page =
        {lint::Topic::kProjects,
         "dbt would refuse a node's config, or its name.",
         R"(It judges the final config, so a value that another layer replaces does not count, and stands once where the setting is written.
It covers types and values; materializations and strategies that nothing defines for this adapter; what snapshots, microbatch models
and incremental models with a contract require; and names that have a space or are too long for the warehouse. What dbt only logs, or
only some of its versions refuse, is a warning.)",
         {R"(-- models/fees.sql
{{ config(materialized='tabel') }}
select 1.5 as fee)"},
         {R"(-- models/fees.sql
{{ config(materialized='table') }}
select 1.5 as fee)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::dbt
