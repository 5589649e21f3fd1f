#include "frontends/dbt/load/load_dbt.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "base/format.h"
#include "frontends/dbt/load/environment.h"
#include "frontends/dbt/load/packages.h"
#include "frontends/dbt/load/profile.h"
#include "frontends/dbt/load/vars_file.h"
#include "frontends/dbt/load/yaml_shapes.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/plain/scripts.h"
#include "project/settings_file.h"
#include "project/yaml/reader.h"
#include "project/yaml/values.h"
#include "semantic/dialect.h"

namespace headwater::dbt {
namespace {

void read_root_settings(Project& project, YamlReader reader) {
  const YamlNode& root = reader.root();
  project.quoting = find_adapter(project.target.type)->without_aliases(share(reader.object(root, "quoting")));
  project.flags = share(reader.object(root, "flags"));
  for (const YamlNode& entry : reader.list(root, "dispatch")) {
    if (std::optional<std::string> name = reader.text(entry, "macro_namespace")) {
      project.dispatch.try_emplace(std::move(*name), reader.texts(entry, "search_order"));
    }
  }
}

void read_selectors(Project& project, const TemplateScope& scope, FileCache& files, Findings& findings) {
  constexpr std::string_view kPath = "selectors.yml";
  if (!files.source().exists(kPath)) return;
  const std::expected<YamlDocumentPtr, Diagnostic> document = files.read_yaml(kPath);
  if (!document) return findings.diagnostics.push_back(document.error());
  YamlReader reader(**document, std::cref(scope), findings);
  Json definitions = Json::object();
  for (const YamlReader::NamedEntry& entry : reader.named_entries(reader.root(), "selectors")) {
    definitions[entry.name] = reader.value(entry.node["definition"]);
  }
  project.selectors = share(std::move(definitions));
}

/// The root project's `profile`, which is needed before the rest of it can be rendered. May be empty.
std::expected<std::string, Diagnostic> read_profile_name(FileCache& files, const TemplateScope& scope) {
  return files.read_yaml(kDbtProjectFile).transform([&](const YamlDocumentPtr& document) {
    const auto chosen = scope.environment->find("DBT_PROFILE");
    if (chosen != scope.environment->end()) return chosen->second;
    // A name that cannot be rendered matches no profile, and a project needs none.
    Findings ignored;
    return with_visible_holes(
        YamlReader(*document, std::cref(scope), ignored).text(document->root, "profile").value_or(""));
  });
}

/// Settles the release of dbt, and gives the variables of `vars.yml` if that reads them.
JsonPtr read_release(Project& project, FileCache& files, Findings& findings) {
  const std::expected<YamlDocumentPtr, Diagnostic> document = files.read_yaml(kDbtProjectFile);
  if (!document) return empty_object();
  project.release = release_for(scalar_texts(yaml_to_json((*document)->root["require-dbt-version"])));
  return project.release.reads_vars_file ? read_vars_file(**document, files, findings) : empty_object();
}

/// The flag's, or else the setting's. A fresh clone may lack that one, and is checked without it.
std::expected<CatalogSchemas, Diagnostic> load_catalog(const Project& project, const LoadOptions& options,
                                                       FileCache& files, Findings& findings) {
  SchemaMaker schemas(project);
  const auto read = [&](const SourceFilePtr& file) { return read_catalog(file, schemas); };
  if (!options.catalog.empty()) return files.source().read_anywhere(options.catalog).and_then(read);
  const WrittenPattern& setting = project.settings.catalog;
  if (setting.text.empty()) return {};
  const std::expected<SourceFilePtr, Diagnostic> file =
      read_named_file(setting, setting.text, files.source());
  if (file || files.source().exists(setting.text)) return file.and_then(read);
  findings.diagnostics.push_back({as_warning(file.error().rule), setting.location, file.error().message,
                                  "the project is checked without it; `dbt docs generate` writes one"});
  return {};
}

/// Settles the target and the dialect. Gives what the profile sees, whose only vars are those of `--vars`.
std::expected<TemplateScope, Diagnostic> read_setup(Project& project, FileCache& files,
                                                    const LoadOptions& options, Findings& findings) {
  const std::expected<JsonPtr, Diagnostic> vars = begin_load(project, files, options, findings);
  if (!vars) return std::unexpected(vars.error());
  if (!files.source().exists(kDbtProjectFile)) {
    return std::unexpected(
        Diagnostic{.rule = rules::kInvalidProject,
                   .location = {make_source_file(std::string(kMisnamedDbtProjectFile), "")},
                   .message = formatted("dbt does not read {}", kMisnamedDbtProjectFile),
                   .help = formatted("rename it to {}", kDbtProjectFile)});
  }
  complete_environment(project.environment, files.source(), findings);
  project.flag_vars = *vars;
  TemplateScope scope{.environment = &project.environment, .vars = *vars, .release = &project.release};
  const std::string& dialect = options.dialect.empty() ? project.settings.dialect : options.dialect;
  return read_profile_name(files, scope)
      .and_then([&](const std::string& profile) {
        return settle_target(profile, dialect, options, project.settings, scope, files, findings);
      })
      .transform([&](Target target) {
        project.target = std::move(target);
        const std::optional<bool> ansi_mode = project.settings.ansi_mode;
        project.dialect = &semantic::find_dialect(project.target.type)
                               ->with_ansi_mode(ansi_mode ? ansi_mode : project.target.ansi_mode);
        scope.target = project.target.values;
        return scope;
      });
}

}  // namespace

std::expected<std::unique_ptr<NodeLoader>, Diagnostic> load_dbt_project(Project& project, FileCache& files,
                                                                        const LoadOptions& options) {
  Findings findings;
  const JsonPtr file_vars = read_release(project, files, findings);
  const std::expected<TemplateScope, Diagnostic> setup = read_setup(project, files, options, findings);
  if (!setup) return std::unexpected(setup.error());
  TemplateScope scope = *setup;
  scope.vars = with_stronger_vars(file_vars, project.flag_vars);
  std::expected<PackageLayout, Diagnostic> root = read_package_layout("", scope, files, findings);
  if (!root) return std::unexpected(std::move(root.error()));
  root->vars = with_stronger_vars(file_vars, root->vars);
  std::expected<CatalogSchemas, Diagnostic> catalog = load_catalog(project, options, files, findings);
  if (!catalog) return std::unexpected(std::move(catalog.error()));
  read_root_settings(project, YamlReader(*root->document, std::cref(scope), findings));
  read_selectors(project, scope, files, findings);

  FoundPackages found = find_packages(std::move(*root), scope, files, findings);
  check_project_files(found.layouts, scope, files, findings);
  project.missing_packages = std::move(found.missing);
  project.package_versions = std::move(found.versions);
  project.mesh_projects = std::move(found.mesh_projects);
  for (PackageLayout& layout : found.layouts) {
    layout.allows_jinja_extensions =
        flag_member(*project.flags, "allow_jinja_file_extensions").value_or(false);
    project.project_files.push_back(layout.document);
    if (yaml_to_json(layout.document->root["restrict-access"]) == true)
      project.restricted_packages.push_back(layout.name);
    project.packages.push_back({.name = layout.name,
                                .folder = layout.folder,
                                .vars = vars_in_package(layout, found.layouts.front(), *project.flag_vars)});
    for (const PackageLayout::ResourceFolder& folder : layout.resource_folders)
      project.packages.back().resource_folders.push_back(join_paths(layout.folder, folder.path));
  }
  project.name = project.root().name;
  project.help_if_empty = project.missing_packages.empty() ? "see `model-paths`" : "run `dbt deps`";
  project.scripts = plain::read_scripts(project.settings.schema_files, files, findings);

  ConfigPaths config_paths(project.project_files.front(), scope);
  auto loader = std::make_unique<NodeLoader>(std::move(found.layouts), std::move(config_paths),
                                             std::move(*catalog), std::move(findings));
  loader->load(project, files);
  finish_load(project, loader->findings());
  return loader;
}

}  // namespace headwater::dbt
