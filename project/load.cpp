#include "project/load.h"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/text.h"
#include "project/credentials.h"
#include "project/dbt/load_dbt.h"
#include "project/file_cache.h"
#include "project/plain/sql_files.h"
#include "project/profile.h"
#include "project/roots.h"
#include "project/settings_file.h"
#include "project/unmatched_patterns.h"
#include "project/yaml/values.h"
#include "semantic/dialect.h"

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

/// The last step of a load, and of a revision.
void settle_findings(Findings findings, Project& project) {
  findings.move_into(project);
  std::ranges::move(unmatched_patterns(project), std::back_inserter(project.diagnostics));
  sort_and_deduplicate(project.diagnostics);
}

std::expected<ProjectPtr, Diagnostic> load(LoadCache& cache, const LoadOptions& options) {
  FileCache& files = cache.files();
  Findings findings;
  const std::expected<JsonPtr, Diagnostic> vars = parse_vars(options.vars);
  if (!vars) return std::unexpected(vars.error());
  std::expected<Settings, Diagnostic> settings = read_settings(files, findings);
  if (!settings) return std::unexpected(settings.error());

  auto project = std::make_shared<Project>();
  project->is_dbt = files.source().exists(kDbtProjectFile);
  if (!project->is_dbt && files.source().exists(kMisnamedDbtProjectFile)) {
    return std::unexpected(
        Diagnostic{.rule = rules::kInvalidProject,
                   .location = {make_source_file(std::string(kMisnamedDbtProjectFile), "")},
                   .message = formatted("dbt does not read {}", kMisnamedDbtProjectFile),
                   .help = formatted("rename it to {}", kDbtProjectFile)});
  }
  project->settings = std::move(*settings);
  project->environment = without_credentials(options.environment);
  TemplateScope scope{.environment = &project->environment, .vars = *vars};

  const std::expected<std::string, Diagnostic> profile_name =
      project->is_dbt ? read_profile_name(files, scope) : std::string();
  if (!profile_name) return std::unexpected(profile_name.error());
  const std::string& dialect = options.dialect.empty() ? project->settings.dialect : options.dialect;
  std::expected<Target, Diagnostic> target =
      settle_target(*profile_name, dialect, options, scope, files, findings);
  if (!target) return std::unexpected(target.error());
  project->target = std::move(*target);
  project->dialect = semantic::find_dialect(project->target.type);
  scope.target = project->target.values;

  if (project->is_dbt) {
    auto loader = load_dbt_project(*project, options.catalog, scope, files, std::move(findings));
    if (!loader) return std::unexpected(loader.error());
    cache.node_loader() = std::move(*loader);
    findings = cache.node_loader()->findings();
  } else if (!options.catalog.empty()) {
    return std::unexpected(Diagnostic{.rule = rules::kInvalidProject,
                                      .message = "`--catalog` needs a dbt project",
                                      .help = "declare a plain project's tables with `CREATE TABLE`"});
  } else {
    project->sql_files = list_sql_files(files.source(), project->settings, findings);
  }
  settle_findings(std::move(findings), *project);
  return project;
}

}  // namespace

LoadCache::LoadCache() : files_(std::make_unique<FileCache>()) {}
LoadCache::LoadCache(LoadCache&& other) noexcept = default;
LoadCache& LoadCache::operator=(LoadCache&& other) noexcept = default;
LoadCache::~LoadCache() = default;

std::expected<ProjectPtr, Diagnostic> load_project(
    const FileSource& files, const LoadOptions& options, LoadCache& cache,
    const std::function<bool(std::string_view path)>& is_unchanged) {
  cache.files().begin_load(files, is_unchanged);
  cache.node_loader() = nullptr;
  std::expected<ProjectPtr, Diagnostic> project = load(cache, options);
  // A load that stopped early has not shown which files are still in use.
  if (project) cache.files().end_load();
  return project;
}

ProjectPtr revise_project(const Project& project, std::span<const std::string> edited_paths,
                          const FileSource& files, LoadCache& cache,
                          const std::function<bool(std::string_view path)>& is_unchanged) {
  std::unique_ptr<NodeLoader> loader = std::move(cache.node_loader());
  if (!loader) return nullptr;
  cache.files().begin_load(files, is_unchanged);
  const auto revised = std::make_shared<Project>(project);
  for (const std::string& path : edited_paths) {
    if (std::ranges::contains(project.settings.schema_files, path) ||
        !loader->revise(*revised, path, cache.files()))
      return nullptr;
  }
  settle_findings(loader->findings(), *revised);
  cache.node_loader() = std::move(loader);
  return revised;
}

}  // namespace headwater::project
