#include "frontends/dbt/load/package_layout.h"

#include <array>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/jinja_extension.h"
#include "base/text.h"
#include "frontends/dbt/config_places.h"
#include "project/settings_file.h"
#include "project/yaml/reader.h"
#include "project/yaml/values.h"

namespace headwater::dbt {
namespace {

struct PathSetting {
  FileRole role;
  std::string_view key;
  std::string_view old_key;
  std::string_view default_folder;
};

constexpr std::array kPathSettings = {
    PathSetting{FileRole::kModel, "model-paths", "source-paths", "models"},
    PathSetting{FileRole::kSeed, "seed-paths", "data-paths", "seeds"},
    PathSetting{FileRole::kSnapshot, "snapshot-paths", "", "snapshots"},
    PathSetting{FileRole::kAnalysis, "analysis-paths", "", "analyses"},
    PathSetting{FileRole::kMacros, "macro-paths", "", "macros"},
    PathSetting{FileRole::kTest, "test-paths", "", "tests"},
    PathSetting{FileRole::kFunction, "function-paths", "", "functions"},
    PathSetting{FileRole::kDocs, "docs-paths", "", ""},
};

std::vector<PackageLayout::ResourceFolder> read_resource_folders(YamlReader& reader, const YamlNode& root) {
  std::vector<PackageLayout::ResourceFolder> folders;
  for (const PathSetting& setting : kPathSettings) {
    const std::string_view key = root[setting.key].is_null() ? setting.old_key : setting.key;
    if (!root[key].is_null()) {
      for (const WrittenPattern& path : read_patterns(reader, root, key))
        folders.push_back({setting.role, join_paths("", path.text), path.location});
    } else if (!setting.default_folder.empty()) {
      folders.push_back({setting.role, std::string(setting.default_folder)});
    }
  }
  return folders;
}

std::map<NodeKind, ConfigTree> read_configs(YamlReader& reader, const YamlNode& root) {
  std::map<NodeKind, ConfigTree> configs;
  for (const NodeKind kind : {NodeKind::kModel, NodeKind::kSeed, NodeKind::kSnapshot, NodeKind::kSource,
                              NodeKind::kTest, NodeKind::kExposure, NodeKind::kFunction, NodeKind::kUnitTest,
                              NodeKind::kSemanticModel, NodeKind::kMetric, NodeKind::kSavedQuery})
    configs[kind] = ConfigTree(reader.object(root, config_section(root, kind)));
  configs[NodeKind::kOperation] = {};
  configs[NodeKind::kAnalysis] =
      has_own_analysis_section(root)
          ? ConfigTree(reader.object(root, config_section(root, NodeKind::kAnalysis)))
          : configs[NodeKind::kModel];
  return configs;
}

PathPatterns read_ignore_file(const std::string& path, FileCache& files, Findings& findings) {
  PathPatterns patterns;
  if (!files.source().exists(path)) return patterns;
  if (const std::expected<SourceFilePtr, Diagnostic> file = files.read(path)) {
    for (const std::string_view line : split((*file)->text(), '\n')) patterns.add(line);
  } else {
    findings.diagnostics.push_back(file.error());
  }
  return patterns;
}

/// `path` lies within a resource folder of the role `folder_role`.
std::optional<FileRole> role_of(FileRole folder_role, std::string_view path) {
  const auto has_extension = [&](std::string_view extension) {
    return ends_with_ignoring_case(path, extension);
  };
  const std::string_view name = file_name(path);
  // Editors leave such files behind.
  if (name.starts_with('#') || name.starts_with('~') || name == kDbtProjectFile) return std::nullopt;
  if (has_extension(".md")) return FileRole::kDocs;
  if (folder_role == FileRole::kDocs) return std::nullopt;
  if (has_extension(".yml") || has_extension(".yaml")) return FileRole::kProperties;
  if (folder_role == FileRole::kSeed)
    return has_extension(".csv") ? std::optional(folder_role) : std::nullopt;
  if (has_extension(".py") && (folder_role == FileRole::kModel || folder_role == FileRole::kFunction))
    return folder_role;
  if (has_extension(".js") && folder_role == FileRole::kFunction) return folder_role;
  if (!has_extension(".sql")) return std::nullopt;
  if (folder_role == FileRole::kTest && is_below(path, "generic")) return FileRole::kMacros;
  if (folder_role == FileRole::kTest && is_below(path, "fixtures")) return std::nullopt;
  return folder_role;
}

std::size_t prefix_size(std::string_view folder) { return folder.empty() ? 0 : folder.size() + 1; }

std::string_view name_for_role(const PackageLayout& package, std::string_view path) {
  return package.allows_jinja_extensions ? without_jinja_extension(path) : path;
}

}  // namespace

std::expected<PackageLayout, Diagnostic> read_package_layout(std::string folder, const TemplateScope& scope,
                                                             FileCache& files, Findings& findings) {
  const std::expected<YamlDocumentPtr, Diagnostic> document =
      files.read_yaml(join_paths(folder, kDbtProjectFile));
  if (!document) return std::unexpected(document.error());
  YamlReader reader(**document, std::cref(scope), findings);
  const YamlNode& root = (*document)->root;
  const std::string name = reader.text(root, "name").value_or("");
  if (name.empty()) {
    return std::unexpected(Diagnostic{.rule = rules::kInvalidProject,
                                      .location = reader.locate(root),
                                      .message = "the project has no `name`"});
  }
  const YamlNode& vars = reader.mapping(root, "vars");
  PackageLayout layout{.name = Name(name),
                       .folder = std::move(folder),
                       .document = *document,
                       .resource_folders = read_resource_folders(reader, root),
                       .install_path = reader.text(root, "packages-install-path").value_or("dbt_packages"),
                       .configs = read_configs(reader, root),
                       .vars = vars.is_map() ? share(yaml_to_vars(vars)) : empty_object()};
  layout.ignored = read_ignore_file(join_paths(layout.folder, ".dbtignore"), files, findings);
  return layout;
}

std::vector<ResourceFile> list_resource_files(const PackageLayout& package, const FileSource& source,
                                              Findings& findings) {
  std::vector<ResourceFile> files;
  std::map<FileRole, StringSet> seen;
  for (const PackageLayout::ResourceFolder& resources : package.resource_folders) {
    const std::string folder = join_paths(package.folder, resources.path);
    source.admit(folder, Admission::kSetting);
    for (std::string& path : source.list_files(folder)) {
      const std::string_view within = std::string_view(path).substr(prefix_size(folder));
      const std::optional<FileRole> role = role_of(resources.role, name_for_role(package, within));
      const std::string_view folder_mark = is_closed_folder(path) ? "/" : "";
      if (!role && folder_mark.empty()) continue;
      if (!package.ignored.empty() &&
          package.ignored.matches(join_paths(resources.path, within).append(folder_mark)))
        continue;
      if (is_closed_folder(path)) {
        findings.add_closed_folder(source, path, within.empty() ? resources.setting : Location());
        continue;
      }
      if (!role || !seen[*role].insert(path).second) continue;
      const std::size_t size = within.size();
      files.push_back({&package, *role, std::move(path), &resources.path, size});
    }
  }
  return files;
}

Node make_node(const ResourceFile& file, NodeKind kind, std::string_view name, std::string_view qualifier) {
  const PackageLayout& package = *file.package;
  Node node{.kind = kind, .name = Name(name), .package = package.name, .path = file.path};
  node.id =
      Name(kind == NodeKind::kSource ? formatted("source.{}.{}.{}", package.name.text(), qualifier, name)
                                     : formatted("{}.{}.{}", kind_name(kind), package.name.text(), name));

  std::vector<std::string_view> parts = split(file.resource_path(), '/');
  parts.pop_back();
  if (kind == NodeKind::kAnalysis && !has_own_analysis_section(package.document->root))
    parts.insert(parts.begin(), "analysis");
  parts.insert(parts.begin(), package.name.text());
  if (!qualifier.empty()) parts.push_back(qualifier);
  parts.push_back(name);
  node.fqn.assign(parts.begin(), parts.end());

  node.resource_path_offset = static_cast<std::uint32_t>(file.path.size() - file.resource_path_size);
  const std::string_view resource_folder = *file.resource_folder;
  if (package.folder.empty() || is_below(file.path, package.folder)) {
    node.package_path_offset = static_cast<std::uint32_t>(prefix_size(package.folder));
  } else {
    node.outside_path = join_paths(resource_folder, file.resource_path());
  }
  return node;
}

}  // namespace headwater::dbt
