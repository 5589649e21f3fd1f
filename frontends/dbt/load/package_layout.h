#pragma once

#include <cstdint>
#include <expected>
#include <map>
#include <string>
#include <vector>

#include "frontends/dbt/load/config_tree.h"
#include "frontends/dbt/load/yaml_templates.h"
#include "project/file_cache.h"
#include "project/findings.h"
#include "project/node.h"
#include "project/path_patterns.h"

namespace headwater::dbt {

/// What a file is to dbt, which its folder and extension decide.
enum class FileRole : std::uint8_t {
  kModel,
  kSnapshot,
  kSeed,
  kTest,
  kAnalysis,
  kFunction,
  kMacros,
  kProperties,
  kDocs,
  kOperations,  ///< A `dbt_project.yml` that has `on-run-start` or `on-run-end`.
};

/// What one `dbt_project.yml` says.
struct PackageLayout {
  struct ResourceFolder {
    FileRole role;
    std::string path;  ///< Relative to the package.
    Location setting;  ///< No file for a folder that dbt takes by default.
  };

  Name name;
  std::string folder;  ///< Relative to the project's root.
  YamlDocumentPtr document;
  std::vector<ResourceFolder> resource_folders;
  std::string install_path;
  PathPatterns ignored;
  std::map<NodeKind, ConfigTree> configs;
  /// As written, with the scopes of packages among them.
  JsonPtr vars = empty_object();
  /// A file may end in `.sql.j2` or the like. A flag of the root project decides it for all packages.
  bool allows_jinja_extensions = false;

  const JsonPtr& config_for(const Node& node) const { return configs.at(node.kind).config_for(node.fqn); }
};

/// Reads the `dbt_project.yml` and `.dbtignore` in `folder`. Fails if there is no telling the package's name.
std::expected<PackageLayout, Diagnostic> read_package_layout(std::string folder, const TemplateScope& scope,
                                                             FileCache& files, Findings& findings);

/// One file of a package.
struct ResourceFile {
  const PackageLayout* package = nullptr;
  FileRole role = FileRole::kModel;
  std::string path;  ///< Relative to the project's root.
  const std::string* resource_folder = nullptr;
  std::size_t resource_path_size = 0;

  /// Within its resource folder.
  std::string_view resource_path() const {
    return std::string_view(path).substr(path.size() - resource_path_size);
  }
};

/// Each file once for each role, by resource folder and then by path.
std::vector<ResourceFile> list_resource_files(const PackageLayout& package, const FileSource& source,
                                              Findings& findings);

/// A node of the file, with its id, its paths and its fqn: the package, the folders, `qualifier` if given,
/// and the name.
Node make_node(const ResourceFile& file, NodeKind kind, std::string_view name,
               std::string_view qualifier = "");

}  // namespace headwater::dbt
