#include "project/dbt/load_dbt.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "project/dbt/packages.h"
#include "project/yaml/reader.h"

namespace headwater::project {
namespace {

void read_root_settings(Project& project, YamlReader reader) {
  const YamlNode& root = reader.root();
  project.quoting = share(reader.object(root, "quoting"));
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
  YamlReader reader(**document, &scope, findings);
  Json definitions = Json::object();
  for (const YamlReader::NamedEntry& entry : reader.named_entries(reader.root(), "selectors")) {
    definitions[entry.name] = reader.value(entry.node["definition"]);
  }
  project.selectors = share(std::move(definitions));
}

}  // namespace

std::expected<std::string, Diagnostic> read_profile_name(FileCache& files, const TemplateScope& scope) {
  return files.read_yaml(kDbtProjectFile).transform([&](const YamlDocumentPtr& document) {
    const auto chosen = scope.environment->find("DBT_PROFILE");
    if (chosen != scope.environment->end()) return chosen->second;
    // A name that cannot be rendered matches no profile, and a project needs none.
    Findings ignored;
    return with_visible_holes(
        YamlReader(*document, &scope, ignored).text(document->root, "profile").value_or(""));
  });
}

std::expected<std::unique_ptr<NodeLoader>, Diagnostic> load_dbt_project(Project& project,
                                                                        std::string_view catalog_path,
                                                                        const TemplateScope& scope,
                                                                        FileCache& files, Findings findings) {
  std::expected<PackageLayout, Diagnostic> root = read_package_layout("", scope, files, findings);
  if (!root) return std::unexpected(std::move(root.error()));
  SchemaMaker schemas(project);
  std::expected<CatalogSchemas, Diagnostic> catalog =
      catalog_path.empty() ? CatalogSchemas() : read_catalog(catalog_path, files, schemas);
  if (!catalog) return std::unexpected(std::move(catalog.error()));
  read_root_settings(project, YamlReader(*root->document, &scope, findings));
  read_selectors(project, scope, files, findings);

  FoundPackages found = find_packages(std::move(*root), scope, files, findings);
  project.missing_packages = std::move(found.missing);
  project.mesh_projects = std::move(found.mesh_projects);
  for (const PackageLayout& layout : found.layouts) {
    project.packages.push_back({.name = layout.name,
                                .folder = layout.folder,
                                .vars = vars_in_package(layout, found.layouts.front(), *scope.vars)});
    for (const PackageLayout::ResourceFolder& folder : layout.resource_folders)
      project.packages.back().resource_folders.push_back(join_paths(layout.folder, folder.path));
  }
  auto loader =
      std::make_unique<NodeLoader>(std::move(found.layouts), std::move(*catalog), std::move(findings));
  loader->load(project, files);
  return loader;
}

}  // namespace headwater::project
