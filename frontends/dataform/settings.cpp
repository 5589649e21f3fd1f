#include "frontends/dataform/settings.h"

#include <nlohmann/json.hpp>

#include "project/settings_file.h"
#include "project/yaml/values.h"
#include "semantic/dialect.h"

namespace headwater::dataform {
namespace {

using project::Json;

/// workflow_settings.yaml's name for a setting, and that of dataform.json.
constexpr auto kNewerNames = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"defaultProject", "defaultDatabase"},
     {"defaultDataset", "defaultSchema"},
     {"defaultAssertionDataset", "assertionSchema"},
     {"projectSuffix", "databaseSuffix"},
     {"datasetSuffix", "schemaSuffix"},
     {"namePrefix", "tablePrefix"}});

}  // namespace

std::expected<project::JsonPtr, Diagnostic> read_project_config(project::Project& project,
                                                                project::FileCache& files,
                                                                const project::LoadOptions& options,
                                                                const Json& vars) {
  const std::string_view path =
      files.source().exists(kSettingsFiles.front()) ? kSettingsFiles.front() : kSettingsFiles.back();
  // JSON is YAML too.
  const std::expected<project::YamlDocumentPtr, Diagnostic> document = files.read_yaml(path);
  if (!document) return std::unexpected(document.error());
  const project::YamlNode& root = (*document)->root;
  if (!root.is_map())
    return std::unexpected(Diagnostic{rules::kInvalidProject,
                                      {(*document)->file, root.span()},
                                      "expected the project's settings, such as `defaultProject`"});

  Json config = {{"warehouse", "bigquery"}, {"vars", Json::object()}};
  for (const auto& [key, value] : root.entries()) {
    const auto newer =
        std::ranges::find(kNewerNames, key.text(), [](const auto& names) { return names.first; });
    if (value.is_scalar() && key.text() != "vars")
      config[newer == kNewerNames.end() ? key.text() : newer->second] = value.text();
  }
  // A variable is always a string.
  for (const auto& [name, value] : root["vars"].entries()) config["vars"][name.text()] = value.text();
  for (const auto& [name, value] : vars.items())
    config["vars"][name] = value.is_string() ? value : Json(value.dump());

  std::string dialect = options.dialect.empty() ? project.settings.dialect : options.dialect;
  if (dialect.empty()) {
    dialect = config["warehouse"];
    project.dialect_file = path;
  }
  project.dialect = semantic::find_dialect(dialect);
  if (project.dialect == nullptr) return std::unexpected(project::unknown_dialect(dialect, {}));
  return project::share(std::move(config));
}

}  // namespace headwater::dataform
