#include "frontends/dbt/rules/node_config.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/config.h"
#include "frontends/dbt/config_places.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/macros.h"
#include "jinja/scan.h"

namespace headwater::dbt {
namespace {

/// How the names end of the macros that read a table's settings.
constexpr auto kBuildingMacros = std::to_array<std::string_view>(
    {"validate_get_incremental_strategy", "validate_microbatch_config", "_merge_sql",
     "get_merge_update_columns", "create_table_as", "get_create_index_sql", "snapshot_staging_table",
     "build_snapshot_table"});

/// `level` is a section of `dbt_project.yml` or a folder in it, and `fqn` the rest of the way to the node.
const YamlNode* find_key_in_level(const YamlNode& level, std::span<const std::string> fqn,
                                  std::string_view key) {
  if (const YamlNode* const deeper =
          fqn.empty() ? nullptr : find_key_in_level(level[fqn.front()], fqn.subspan(1), key))
    return deeper;
  for (const auto& [name, value] : level.entries()) {
    const bool is_marked = name.text().starts_with('+');
    if ((is_marked || !value.is_map()) && canonical_key(trim(name.text().substr(is_marked ? 1 : 0))) == key)
      return &name;
  }
  return nullptr;
}

std::optional<Location> find_key_in_project_files(const Model& model, std::string_view key) {
  const Project& project = model.project();
  const auto own =
      static_cast<std::size_t>(project.find_package(model.node.package) - project.packages.data());
  for (const YamlDocumentPtr& document : {project.project_files.front(), project.project_files[own]}) {
    const YamlNode& section = document->root[config_section(document->root, model.node.kind)];
    if (const YamlNode* const name = find_key_in_level(section, model.node.fqn, key))
      return Location{document->file, name->span()};
  }
  return std::nullopt;
}

jinja::ScannedTemplate scan_template(const Model& model) {
  const Location& sql = model.relation.location;
  if (model.node.language != Language::kSql || !sql.file) return {};
  return jinja::scan(sql.file->text(), sql.span);
}

}  // namespace

std::vector<shape::Fault> validate_config(const Model& model, const shape::Record& record,
                                          const shape::Host& host) {
  Arena arena;
  const YamlNode settings = shape::to_yaml(*model.discovery.config, {}, arena);
  std::vector<YamlEntry> entries;
  entries.reserve(settings.entries().size() + 3);
  const auto add = [&](std::string_view key, std::string_view text) {
    entries.push_back({{YamlNode::Kind::kString, key, {}}, {YamlNode::Kind::kString, text, {}}});
  };
  add("@adapter", model.project().target.type);
  add("@table", model.discovery.path.identifier);
  if (shape::find_entry(settings, "materialized") == nullptr && !model.discovery.materialized.empty())
    add("materialized", model.discovery.materialized.text());
  entries.insert(entries.end(), settings.entries().begin(), settings.entries().end());
  return shape::validate(YamlNode(entries, {}), record, host);
}

bool has_macro(const Model& model, Name package, std::string_view name) {
  const Name wanted(name);
  model.view.reader().read(key_of(ReadKind::kMacro, package, wanted));
  return model.manifest.library().macros().find_in(package, wanted).kind != Macros::Meaning::Kind::kNothing;
}

bool has_materialization(const Model& model, std::string_view name) {
  for (const Package& package : model.project().packages) {
    for (const std::string& adapter : model.manifest.library().adapter().prefixes) {
      if (has_macro(model, package.name, formatted("materialization_{}_{}", name, adapter))) return true;
    }
  }
  return false;
}

bool is_built_as_usual(const Model& model) {
  if (has_materialization(model, model.discovery.materialized.text())) return false;
  const Json& config = *model.discovery.config;
  std::string strategy = text_member(config, "incremental_strategy").value_or("default");
  std::ranges::replace(strategy, '+', '_');
  const std::string incremental = formatted("get_incremental_{}_sql", strategy);
  const std::string snapshot =
      formatted("snapshot_{}_strategy", text_member(config, "strategy").value_or(""));
  const auto builds = [&](Name macro) {
    const auto ends_with = [&](std::string_view end) { return macro.text().ends_with(end); };
    return ends_with(incremental) || ends_with(snapshot) || std::ranges::any_of(kBuildingMacros, ends_with);
  };
  model.view.reader().read(key_of(ReadKind::kMacroNames));
  return std::ranges::none_of(model.project().packages, [&](const Package& package) {
    const Macros::Table* const macros = model.manifest.library().macros().table_of(package.name);
    return macros != nullptr && std::ranges::any_of(std::views::keys(*macros), builds);
  });
}

std::optional<Location> find_key_in_calls(const Model& model, std::string_view key) {
  const jinja::ScannedTemplate scanned = scan_template(model);
  for (const CallSite& call : std::views::reverse(scanned.calls)) {
    if (!call.is("config")) continue;
    const std::span<const Lexeme> inside = lexemes_in(scanned.lexemes, call.inside);
    for (std::size_t at = 0; at + 1 < inside.size(); ++at) {
      if (canonical_key(inside[at].text) == key && (inside[at + 1].is("=") || inside[at + 1].is(":")))
        return Location{model.relation.location.file, inside[at].content};
    }
  }
  return std::nullopt;
}

std::optional<Location> find_setting(const Model& model, std::string_view key, std::string_view text) {
  model.view.reader().read_place(model.node.properties);
  const std::vector<Location> places =
      places_of_setting(model.project(), model.node, model.relation.location, key);
  std::optional<Location> in_call = find_key_in_calls(model, key);
  // A list or a mapping may be put together from several layers. Any other value is that of the strongest.
  const Json* const value = find_member(*model.discovery.config, key);
  const bool is_from_call = in_call && (value == nullptr || !value->is_structured());
  for (const Location& place : places) {
    if (is_from_call && place.file != in_call->file) continue;
    if (!text.empty() && place.text() == text) return place;
  }
  if (in_call) return in_call;
  if (!places.empty() && value != nullptr) return places.front();
  return find_key_in_project_files(model, key);
}

Location place_for_settings(const Model& model) {
  const jinja::ScannedTemplate scanned = scan_template(model);
  const auto call =
      std::ranges::find_if(scanned.calls, [](const CallSite& each) { return each.is("config"); });
  if (call != scanned.calls.end()) return {model.relation.location.file, call->name_span};
  return model.node.properties.file ? model.node.properties : model.start();
}

}  // namespace headwater::dbt
