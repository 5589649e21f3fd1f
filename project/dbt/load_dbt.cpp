#include "project/dbt/load_dbt.h"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <unordered_map>
#include <utility>

#include "base/format.h"
#include "project/dbt/catalog.h"
#include "project/dbt/code_files.h"
#include "project/dbt/descriptions.h"
#include "project/dbt/docs_blocks.h"
#include "project/dbt/packages.h"
#include "project/dbt/property_files.h"
#include "project/dbt/schemas.h"
#include "project/dbt/sources.h"
#include "project/parallel.h"
#include "project/yaml/reader.h"

namespace headwater::project {
namespace {

/// Finds the nodes that a YAML entry is about, by the names that their files give them.
class NodesByName {
 public:
  explicit NodesByName(std::span<Node> nodes) {
    for (Node& node : nodes) {
      if (node.kind != NodeKind::kSource) nodes_[node.name].push_back(&node);
    }
  }

  /// There are several where all but one are disabled.
  std::vector<Node*> described_by(const Description& description) const {
    if (description.version.empty()) return find(description, description.name);
    const std::vector<Node*> found = find(description, description.defined_in);
    const bool may_have_bare_name = found.empty() && description.version == description.latest_version;
    return may_have_bare_name ? find(description, description.name) : found;
  }

 private:
  /// An entry may describe the node of another package, if its own has none of that name.
  std::vector<Node*> find(const Description& description, Name name) const {
    const auto found = nodes_.find(name);
    if (found == nodes_.end()) return {};
    std::vector<Node*> nodes = found->second;
    std::erase_if(nodes, [&](const Node* node) { return node->kind != description.kind; });
    if (std::ranges::contains(nodes, description.package, &Node::package)) {
      std::erase_if(nodes, [&](const Node* node) { return node->package != description.package; });
    }
    return nodes;
  }

  std::unordered_map<Name, std::vector<Node*>> nodes_;
};

class DbtLoader {
 public:
  DbtLoader(Project& project, const TemplateScope& scope, FileCache& files, Findings& findings)
      : project_(project), scope_(scope), files_(files), findings_(findings), schemas_(project) {}

  std::expected<void, Diagnostic> load(std::string_view catalog_path) {
    std::expected<PackageLayout, Diagnostic> root = read_package_layout("", scope_, files_, findings_);
    if (!root) return std::unexpected(std::move(root.error()));
    if (!catalog_path.empty()) {
      std::expected<CatalogSchemas, Diagnostic> catalog = read_catalog(catalog_path, files_, schemas_);
      if (!catalog) return std::unexpected(std::move(catalog.error()));
      catalog_ = std::move(*catalog);
    }
    read_root_settings(*root->document);
    read_selectors();
    add_packages(find_packages(std::move(*root), scope_, files_, findings_));
    read_files();
    finish_nodes();
    for (const Node& node : project_.nodes) project_.nodes_by_path.push_back(&node);
    std::ranges::stable_sort(project_.nodes_by_path, {}, &Node::path);
    return {};
  }

 private:
  void read_root_settings(const YamlDocument& document) {
    YamlReader reader(document, &scope_, findings_);
    project_.quoting = share(reader.object(document.root, "quoting"));
    project_.flags = share(reader.object(document.root, "flags"));
    for (const YamlNode& entry : reader.list(document.root, "dispatch")) {
      if (std::optional<std::string> name = reader.text(entry, "macro_namespace")) {
        project_.dispatch.try_emplace(std::move(*name), reader.texts(entry, "search_order"));
      }
    }
  }

  void read_selectors() {
    constexpr std::string_view kPath = "selectors.yml";
    if (!files_.source().exists(kPath)) return;
    const std::expected<YamlDocumentPtr, Diagnostic> document = files_.read_yaml(kPath);
    if (!document) return findings_.diagnostics.push_back(document.error());
    YamlReader reader(**document, &scope_, findings_);
    Json definitions = Json::object();
    for (const YamlReader::NamedEntry& entry : reader.named_entries(reader.root(), "selectors")) {
      definitions[entry.name] = reader.value(entry.node["definition"]);
    }
    project_.selectors = share(std::move(definitions));
  }

  void add_packages(FoundPackages found) {
    layouts_ = std::move(found.layouts);
    project_.missing_packages = std::move(found.missing);
    for (const PackageLayout& layout : layouts_) {
      project_.packages.push_back({.name = layout.name,
                                   .folder = layout.folder,
                                   .vars = vars_in_package(layout, layouts_.front(), *scope_.vars)});
    }
  }

  Package& package_of(const ResourceFile& resource) {
    return project_.packages[static_cast<std::size_t>(resource.package - layouts_.data())];
  }

  std::vector<ResourceFile> list_files() {
    std::vector<std::vector<ResourceFile>> by_package(layouts_.size());
    std::vector<Findings> found(layouts_.size());
    for_each_in_parallel(layouts_.size(), [&](std::size_t i) {
      by_package[i] = list_resource_files(layouts_[i], files_.source(), found[i]);
    });
    for (Findings& of_package : found) findings_.take(std::move(of_package));
    std::vector<ResourceFile> resources;
    for (std::vector<ResourceFile>& listed : by_package)
      std::ranges::move(listed, std::back_inserter(resources));
    return resources;
  }

  Declarations read_file(const ResourceFile& resource) {
    if (resource.role != FileRole::kProperties) return read_code_file(resource, files_);
    const Package& package = package_of(resource);
    return read_property_file(resource, {scope_.environment, package.vars, scope_.target, package.name},
                              files_);
  }

  void read_files() {
    const std::vector<ResourceFile> resources = list_files();
    std::vector<Declarations> declared(resources.size());
    for_each_in_parallel(resources.size(), [&](std::size_t i) { declared[i] = read_file(resources[i]); });

    std::size_t node_count = 0;
    for (const Declarations& file : declared) node_count += file.nodes.size();
    project_.nodes.reserve(node_count);
    for (std::size_t i = 0; i < resources.size(); ++i) {
      Package& package = package_of(resources[i]);
      std::ranges::move(std::exchange(declared[i].nodes, {}), std::back_inserter(project_.nodes));
      if (declared[i].macro_file) package.macro_files.push_back(declared[i].macro_file);
      for (DocsBlock& block : declared[i].docs) docs_.add(package.name, std::move(block));
      findings_.take(std::move(declared[i].findings));
    }
    for (Package& package : project_.packages) std::ranges::sort(package.macro_files, {}, &SourceFile::path);

    const NodesByName nodes(project_.nodes);
    for (Declarations& file : declared) {
      for (Description& description : file.descriptions)
        describe(nodes.described_by(description), description);
      for (const SourceOverride& source_override : file.source_overrides)
        apply_source_override(source_override, project_.nodes);
    }
  }

  void describe(std::span<Node* const> nodes, Description& description) {
    if (nodes.empty()) return;
    if (const Location& first = nodes.front()->properties; first.file) {
      // dbt refuses this only if the node is enabled, which its SQL may still decide.
      findings_.diagnostics.push_back(
          {.rule = as_warning(rules::kInvalidProject),
           .location = description.location,
           .message = formatted("the {} `{}` is described twice, and this entry is ignored",
                                kind_name(description.kind), description.name.text()),
           .related = {{"the first entry is here", first}}});
      return;
    }
    for (Node* const node : nodes.subspan(1)) apply_description(description, *node);
    apply_description(std::move(description), *nodes.front());
  }

  void finish_nodes() {
    // Only a seed can still turn out faulty.
    std::vector<Node*> seeds;
    for (Node& node : project_.nodes) {
      if (node.kind == NodeKind::kSeed) seeds.push_back(&node);
    }
    for_each_in_parallel(project_.nodes.size(), [&](std::size_t i) { finish_node(project_.nodes[i]); });
    std::vector<Findings> seed_findings(seeds.size());
    for_each_in_parallel(seeds.size(), [&](std::size_t i) {
      schemas_.type_seed(*seeds[i], files_, seed_findings[i]);
      seeds[i]->fingerprint = compute_fingerprint(*seeds[i]);
    });
    for (Findings& found : seed_findings) findings_.take(std::move(found));
  }

  void finish_node(Node& node) {
    const PackageLayout& root = layouts_.front();
    const PackageLayout& own = *std::ranges::find(layouts_, node.package, &PackageLayout::name);
    node.config = merged_config(own.config_for(node), node.config);
    if (&own != &root) node.config_overrides = root.config_for(node);
    docs_.fill_in(node);
    if (node.kind == NodeKind::kSource) node.schema = schemas_.source_schema(node);
    if (const auto listed = catalog_.find(node.id); listed != catalog_.end())
      node.catalog_schema = listed->second;
    node.fingerprint = compute_fingerprint(node);
  }

  Project& project_;
  const TemplateScope& scope_;
  FileCache& files_;
  Findings& findings_;
  SchemaMaker schemas_;
  CatalogSchemas catalog_;
  std::vector<PackageLayout> layouts_;
  DocsBlocks docs_;
};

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

std::expected<void, Diagnostic> load_dbt_project(Project& project, std::string_view catalog_path,
                                                 const TemplateScope& scope, FileCache& files,
                                                 Findings& findings) {
  return DbtLoader(project, scope, files, findings).load(catalog_path);
}

}  // namespace headwater::project
