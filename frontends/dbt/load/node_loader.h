#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontends/dbt/load/catalog.h"
#include "frontends/dbt/load/config_paths.h"
#include "frontends/dbt/load/declarations.h"
#include "frontends/dbt/load/docs_blocks.h"
#include "frontends/dbt/load/macro_names.h"
#include "frontends/dbt/load/package_layout.h"

namespace headwater::dbt {

/// Makes a project's nodes from the files of its packages. It remembers which file gave and described each
/// node, so that an edit costs only the nodes that the file is about.
class NodeLoader {
 public:
  /// `layouts` is in the order of the project's packages, and `earlier` is what the load has found so far.
  NodeLoader(std::vector<PackageLayout> layouts, ConfigPaths config_paths, CatalogSchemas catalog,
             Findings earlier);
  NodeLoader(const NodeLoader&) = delete;
  NodeLoader& operator=(const NodeLoader&) = delete;

  /// Fills in the nodes and the macro files.
  void load(Project& project, FileCache& files);
  /// Takes in the new text of a file of SQL, properties or macros. False if only a new load can, after which
  /// neither `project` nor this loader is of use.
  bool revise(Project& project, std::string_view path, FileCache& files);
  /// Of all files, as they are now.
  Findings findings() const;

 private:
  struct Resource {
    ResourceFile file;
    NodePosition first_node = 0;
    NodePosition end_node = 0;
    std::vector<NodePosition> described;
    Findings findings;
    Entries entries;
  };

  /// A node under the name that its file gives it.
  struct NamedNode {
    NodePosition position = 0;
    NodeKind kind = NodeKind::kModel;
    Name package;
  };

  void list_files(Project& project, const FileSource& source);
  /// Reads the docs first, since descriptions name their blocks.
  std::vector<Declarations> read_files(Project& project, FileCache& files);
  /// Does what depends on all files of properties.
  void gather(Project& project);
  Package& package_of(Project& project, const ResourceFile& file) const;
  Declarations read_file(Project& project, const ResourceFile& file, FileCache& files) const;
  Resource& origin_of(NodePosition position);
  /// There are several where all but one are disabled.
  std::vector<NamedNode> described_by(const Description& description) const;
  void report_stale(const Project& project, const Description& description, Resource& resource);
  void describe(const Project& project, std::span<Node> nodes, Description description, Resource& resource);
  void finish(Node& node, NodePosition position, SchemaMaker& schemas, FileCache& files);

  /// As its own file gives it. That is no YAML, and is not read again.
  Node undescribed(const Project& project, NodePosition position);
  bool revise_code(Project& project, const Resource& resource, Declarations declared) const;
  /// Makes room for the nodes that a YAML file now declares. False if another file may be about one of its
  /// nodes.
  bool resize(Project& project, Resource& resource, std::span<const Node> declared);
  bool revise_nodes(Project& project, Resource& resource, Declarations declared, FileCache& files);

  const std::vector<PackageLayout> layouts_;
  const ConfigPaths config_paths_;
  const CatalogSchemas catalog_;
  Findings general_findings_;
  std::vector<Diagnostic> config_path_findings_;
  std::vector<Resource> resources_;
  std::unordered_map<Name, std::vector<NamedNode>> by_name_;
  std::map<NodeKind, SpellingIndex> spellings_;  ///< Of those, each made when it is first needed.
  DocsBlocks docs_;
  MacroNames macro_names_;
  /// Some node has more than one entry in YAML: a second description, or an override.
  bool has_layered_entries_ = false;
};

}  // namespace headwater::dbt
