#include "project/load.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/text.h"
#include "project/credentials.h"
#include "project/file_cache.h"
#include "project/settings_file.h"
#include "project/sources/csv_files.h"
#include "project/sources/imported_schemas.h"
#include "project/unmatched_patterns.h"
#include "project/yaml/values.h"

namespace headwater::project {
namespace {

std::expected<JsonPtr, Diagnostic> parse_vars(const std::string& text) {
  const std::expected<YamlDocumentPtr, Diagnostic> document =
      decode_file("--vars", text).and_then([](const SourceFilePtr& file) { return parse_yaml(file); });
  if (document && (*document)->root.is_null()) return empty_object();
  if (document && (*document)->root.is_map()) return share(yaml_to_vars((*document)->root));
  return std::unexpected(
      Diagnostic{.rule = rules::kInvalidProject,
                 .message = document ? "`--vars` is not a mapping"
                                     : formatted("`--vars` is not valid YAML: {}", document.error().message),
                 .help = "write it as `--vars '{name: value}'`, with a space after each `:`"});
}

}  // namespace

bool leads_to_outer_profile(const Environment::value_type& variable) {
  if (variable.first != "DBT_PROFILES_DIR" && variable.first != "DBT_ENGINE_PROFILES_DIR") return false;
  const std::string folder = join_paths("", variable.second);
  return folder == ".." || !is_below(folder, "");
}

JsonPtr with_stronger_vars(const JsonPtr& vars, const JsonPtr& stronger) {
  if (vars->empty()) return stronger;
  Json all = *vars;
  all.update(*stronger);
  return share(std::move(all));
}

std::expected<JsonPtr, Diagnostic> begin_load(Project& project, FileCache& files, const LoadOptions& options,
                                              Findings& findings) {
  std::expected<JsonPtr, Diagnostic> vars = parse_vars(options.vars);
  if (!vars) return vars;
  std::expected<Settings, Diagnostic> settings = read_settings(files, findings);
  if (!settings) return std::unexpected(settings.error());
  project.settings = std::move(*settings);
  Environment environment = options.environment;
  std::ranges::copy_if(project.settings.environment, std::inserter(environment, environment.end()),
                       std::not_fn(leads_to_outer_profile));
  project.environment = without_credentials(std::move(environment));

  std::expected<ImportedTables, Diagnostic> imported = read_imported_tables(files.source());
  if (!imported) findings.diagnostics.push_back(imported.error());
  project.imported = std::make_shared<const ImportedSchemas>(std::move(imported).value_or(ImportedTables()));
  project.csv_files = std::make_shared<const CsvFiles>(files.shared_source());
  if (const WrittenPattern& baseline = project.settings.baseline; !baseline.text.empty())
    project.baseline = read_named_file(baseline, baseline.text, files.source());
  return with_stronger_vars(project.settings.vars, *vars);
}

void finish_load(Project& project, Findings findings) {
  findings.move_into(project);
  std::ranges::move(unmatched_patterns(project), std::back_inserter(project.diagnostics));
  sort_and_deduplicate(project.diagnostics);
}

}  // namespace headwater::project
