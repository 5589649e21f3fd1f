#include "frontends/dbt/load/node_loader.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>
#include <utility>

#include "base/format.h"
#include "frontends/dbt/config.h"
#include "frontends/dbt/consumers/consumer.h"
#include "frontends/dbt/consumers/test_nodes.h"
#include "frontends/dbt/load/code_files.h"
#include "frontends/dbt/load/descriptions.h"
#include "frontends/dbt/load/lost_folders.h"
#include "frontends/dbt/load/operations.h"
#include "frontends/dbt/load/property_files.h"
#include "frontends/dbt/load/sources.h"
#include "project/parallel.h"

namespace headwater::dbt {
namespace {

Diagnostic described_twice(const Description& description, const Location& first) {
  // The first entry renames the file of a version, so that dbt finds no node for the second.
  return {.rule = description.version.empty() ? rules::kInvalidProject : as_warning(rules::kInvalidProject),
          .location = description.location,
          .message = formatted("the {} `{}` is described twice, and this entry is ignored",
                               kind_name(description.kind), description.name.text()),
          .related = {{"the first entry is here", first}}};
}

/// The files of settings lie at the top of a package, and count as properties too if that is a resource path.
bool may_hold_settings(const ResourceFile& file) {
  return parent_path(file.path) == file.package->folder || file_stem(file.path) == "profiles";
}

/// No entry of another file describes it.
bool stands_alone(const Node& node) {
  return node.kind == NodeKind::kSource || node.kind == NodeKind::kExposure || consumer_of(node) != nullptr;
}

}  // namespace

NodeLoader::NodeLoader(std::vector<PackageLayout> layouts, ConfigPaths config_paths, CatalogSchemas catalog,
                       Findings earlier)
    : layouts_(std::move(layouts)),
      config_paths_(std::move(config_paths)),
      catalog_(std::move(catalog)),
      general_findings_(std::move(earlier)) {}

void NodeLoader::load(Project& project, FileCache& files) {
  list_files(project, files.source());
  std::vector<Declarations> declared = read_files(project, files);

  NodePosition node_count = 0;
  for (std::size_t i = 0; i < resources_.size(); ++i) {
    resources_[i].first_node = node_count;
    resources_[i].end_node = node_count += static_cast<NodePosition>(declared[i].nodes.size());
  }
  const auto all = std::make_shared<std::vector<Node>>();
  std::vector<Node>& nodes = *all;
  nodes.reserve(node_count);
  for (std::size_t i = 0; i < resources_.size(); ++i) {
    Package& package = package_of(project, resources_[i].file);
    std::ranges::move(std::exchange(declared[i].nodes, {}), std::back_inserter(nodes));
    if (declared[i].macro_file) package.macro_files.push_back(declared[i].macro_file);
    resources_[i].entries = std::move(declared[i].entries);
    resources_[i].findings = std::move(declared[i].findings);
  }
  for (Package& package : project.packages) std::ranges::sort(package.macro_files, {}, &SourceFile::path);
  for (NodePosition position = 0; position < node_count; ++position) {
    const Node& node = nodes[position];
    if (!stands_alone(node)) by_name_[node.name].push_back({position, node.kind, node.package});
    project.nodes.emplace_back(all, &node);
    project.nodes_by_path.push_back(position);
  }
  std::ranges::stable_sort(project.nodes_by_path, {},
                           [&](NodePosition position) -> std::string_view { return nodes[position].path; });

  for (std::size_t i = 0; i < resources_.size(); ++i) {
    for (Description& description : declared[i].descriptions)
      describe(project, nodes, std::move(description), resources_[i]);
    for (const SourceOverride& source_override : declared[i].source_overrides) {
      apply_source_override(source_override, nodes);
      has_layered_entries_ = true;
    }
  }
  SchemaMaker schemas(project);
  for_each_in_parallel(node_count, [&](std::size_t position) {
    finish(nodes[position], static_cast<NodePosition>(position), schemas, files);
  });
  gather(project);
}

bool NodeLoader::revise(Project& project, std::string_view path, FileCache& files) {
  const auto has_path = [&](const Resource& resource) { return resource.file.path == path; };
  if (std::ranges::count_if(resources_, has_path) != 1 || !files.source().exists(path)) return false;
  Resource& resource = *std::ranges::find_if(resources_, has_path);
  const ResourceFile& file = resource.file;
  const bool affects_others =
      file.role == FileRole::kSnapshot || file.role == FileRole::kSeed || file.role == FileRole::kDocs;
  if (file.role == FileRole::kOperations) return false;
  if (affects_others || (file.role == FileRole::kProperties && may_hold_settings(file))) return false;
  if (file.role == FileRole::kMacros && macro_names_.was_asked()) return false;

  Declarations declared = read_file(project, file, files);
  resource.findings = std::move(declared.findings);
  resource.entries = std::move(declared.entries);
  if (file.role == FileRole::kProperties) return revise_nodes(project, resource, std::move(declared), files);
  if (file.role != FileRole::kMacros) return revise_code(project, resource, std::move(declared));

  std::vector<SourceFilePtr>& macro_files = package_of(project, file).macro_files;
  const auto earlier = std::ranges::find(macro_files, path, &SourceFile::path);
  if (earlier == macro_files.end() || !declared.macro_file) return false;
  *earlier = std::move(declared.macro_file);
  return true;
}

Findings NodeLoader::findings() const {
  Findings all = general_findings_;
  all.take({.diagnostics = config_path_findings_});
  for (const Resource& resource : resources_) all.take(Findings(resource.findings));
  return all;
}

void NodeLoader::list_files(Project& project, const FileSource& source) {
  std::vector<std::vector<ResourceFile>> by_package(layouts_.size());
  std::vector<Findings> found(layouts_.size());
  for_each_in_parallel(layouts_.size(), [&](std::size_t i) {
    by_package[i] = list_resource_files(layouts_[i], source, found[i]);
  });
  project.lost_models = warn_of_lost_folders(layouts_.front(), by_package.front(), source, found.front());
  for (Findings& of_package : found) general_findings_.take(std::move(of_package));
  for (std::vector<ResourceFile>& listed : by_package) {
    for (ResourceFile& file : listed) resources_.push_back({std::move(file)});
  }
  for (const PackageLayout& layout : layouts_) {
    if (std::optional<ResourceFile> file = operations_file(layout)) resources_.push_back({std::move(*file)});
  }
  for (const Resource& resource : resources_) {
    if (resource.file.role == FileRole::kMacros) macro_names_.add_file(resource.file.path);
  }
}

std::vector<Declarations> NodeLoader::read_files(Project& project, FileCache& files) {
  std::vector<Declarations> declared(resources_.size());
  const auto read_all = [&](bool docs) {
    for_each_in_parallel(resources_.size(), [&](std::size_t i) {
      if ((resources_[i].file.role == FileRole::kDocs) == docs)
        declared[i] = read_file(project, resources_[i].file, files);
    });
  };
  read_all(true);
  if (!project.missing_packages.empty()) docs_.allow_unknown_names();
  for (std::size_t i = 0; i < resources_.size(); ++i) {
    if (declared[i].may_lack_docs) docs_.allow_unknown_names();
    for (DocsBlock& block : declared[i].docs)
      docs_.add(resources_[i].file.package->name, std::move(block), declared[i].findings);
  }
  read_all(false);
  return declared;
}

void NodeLoader::gather(Project& project) {
  project.entries = {};
  for (const Resource& resource : resources_) {
    std::ranges::copy(resource.entries.groups, std::back_inserter(project.entries.groups));
    std::ranges::copy(resource.entries.macros, std::back_inserter(project.entries.macros));
  }
  const auto is_sound = [](const Findings& findings) { return findings.broken_files.empty(); };
  config_path_findings_ = config_paths_.check(
      project, is_sound(general_findings_) && std::ranges::all_of(resources_, is_sound, &Resource::findings));
}

Package& NodeLoader::package_of(Project& project, const ResourceFile& file) const {
  return project.packages[static_cast<std::size_t>(file.package - layouts_.data())];
}

Declarations NodeLoader::read_file(Project& project, const ResourceFile& file, FileCache& files) const {
  if (file.role == FileRole::kOperations) return read_operations(file);
  if (file.role != FileRole::kProperties) return read_code_file(file, files);
  const Package& package = package_of(project, file);
  const auto is_macro = [&](Name name) { return macro_names_.contains(name, project, files); };
  Declarations declared = read_property_file(
      file,
      {&project.environment, package.vars, project.target.values, package.name, &project.release, is_macro},
      docs_, files);
  declare_tests(project, layouts_.front(), file, declared);
  return declared;
}

NodeLoader::Resource& NodeLoader::origin_of(NodePosition position) {
  return *std::ranges::upper_bound(resources_, position, {}, &Resource::end_node);
}

std::vector<NodeLoader::NamedNode> NodeLoader::described_by(const Description& description) const {
  const auto named = [&](Name name) {
    const auto found = by_name_.find(name);
    std::vector<NamedNode> nodes = found == by_name_.end() ? std::vector<NamedNode>() : found->second;
    std::erase_if(nodes, [&](const NamedNode& node) { return node.kind != description.kind; });
    // An entry may describe the node of another package, if its own has none of that name.
    if (std::ranges::contains(nodes, description.package, &NamedNode::package))
      std::erase_if(nodes, [&](const NamedNode& node) { return node.package != description.package; });
    return nodes;
  };
  if (description.version.empty()) return named(description.name);
  const std::vector<NamedNode> found = named(description.defined_in);
  const bool may_have_bare_name = found.empty() && description.version == description.latest_version;
  return may_have_bare_name ? named(description.name) : found;
}

void NodeLoader::report_stale(const Project& project, const Description& description, Resource& resource) {
  const Name name = description.version.empty() ? description.name : description.defined_in;
  const auto may_define = [](const Resource& other) {
    return other.file.role == FileRole::kSnapshot && !other.findings.broken_files.empty();
  };
  if (has_hole(name.text()) ||
      (description.kind == NodeKind::kSnapshot && std::ranges::any_of(resources_, may_define)))
    return;
  const auto [spellings, is_new] = spellings_.try_emplace(description.kind);
  if (is_new) {
    std::vector<std::string> names;
    for (const auto& [known, nodes] : by_name_) {
      if (std::ranges::contains(nodes, description.kind, &NamedNode::kind)) names.push_back(known.str());
    }
    spellings->second = SpellingIndex(std::move(names));
  }
  const auto other_kind = by_name_.find(name);
  std::string help = other_kind == by_name_.end() ? spellings->second.help_for(name.text())
                                                  : formatted("it is a {}, so move the entry",
                                                              kind_name(other_kind->second.front().kind));
  if (help.empty() && !project.missing_packages.empty()) return;
  resource.findings.diagnostics.push_back(
      {kStaleYamlEntry, description.location,
       formatted("there is no {} `{}` for this entry", kind_name(description.kind), name.text()),
       std::move(help)});
}

void NodeLoader::describe(const Project& project, std::span<Node> nodes, Description description,
                          Resource& resource) {
  const std::vector<NamedNode> subjects = described_by(description);
  if (subjects.empty()) return report_stale(project, description, resource);
  for (const NamedNode& subject : subjects) {
    if (nodes[subject.position].properties.file) has_layered_entries_ = true;
    resource.described.push_back(subject.position);
  }
  Node& first = nodes[subjects.front().position];
  if (first.properties.file) {
    // A version that is listed twice has been reported.
    if (first.properties.file == description.location.file &&
        first.properties.span == description.location.span)
      return;
    for (const NamedNode& subject : subjects)
      nodes[subject.position].refusals.push_back(described_twice(description, first.properties));
    return;
  }
  for (const NamedNode& other : std::span(subjects).subspan(1))
    apply_description(description, nodes[other.position]);
  apply_description(std::move(description), first);
}

void NodeLoader::finish(Node& node, NodePosition position, SchemaMaker& schemas, FileCache& files) {
  Resource& origin = origin_of(position);
  const PackageLayout& root = layouts_.front();
  const PackageLayout& own = *origin.file.package;
  node.config = merged_config(own.config_for(node), node.config);
  if (&own != &root) node.config_overrides = root.config_for(node);
  docs_.fill_in(node);
  if (node.kind == NodeKind::kSource) schemas.type_source(node);
  if (node.language == Language::kPython) {
    node.schema = std::make_shared<const semantic::Schema>(
        schemas.documented_schema(node, UnknownReason::kUnsupported));
  }
  if (node.kind == NodeKind::kSeed) {
    origin.findings = {};
    schemas.type_seed(node, files, origin.findings);
  }
  if (const auto listed = catalog_.find(node.id); listed != catalog_.end())
    node.catalog_schema = listed->second;
  node.fingerprint = compute_fingerprint(node);
}

Node NodeLoader::undescribed(const Project& project, NodePosition position) {
  const Resource& origin = origin_of(position);
  Declarations declared = declare_code(origin.file, project.nodes[position]->sql.file);
  return std::move(declared.nodes[position - origin.first_node]);
}

bool NodeLoader::revise_code(Project& project, const Resource& resource, Declarations declared) const {
  NodePtr& known = project.nodes[resource.first_node];
  Node& read = declared.nodes.front();
  if (read.language != Language::kSql || !read.sql.file || !known->sql.file) return false;
  Node node = *known;
  node.sql = std::move(read.sql);
  node.definition = std::move(read.definition);
  known = std::make_shared<const Node>(std::move(node));
  return true;
}

bool NodeLoader::resize(Project& project, Resource& resource, std::span<const Node> declared) {
  const auto own = std::span(project.nodes).first(resource.end_node).subspan(resource.first_node);
  if (std::ranges::equal(declared, own, {}, &Node::id, &Node::id)) return true;
  if (!std::ranges::all_of(declared, stands_alone) ||
      !std::ranges::all_of(own, [](const NodePtr& node) { return stands_alone(*node); }))
    return false;
  if (declared.size() == own.size()) return true;

  const NodePosition first = resource.first_node;
  const NodePosition end = resource.end_node;
  const auto new_end = static_cast<NodePosition>(first + declared.size());
  const auto shift = [&](NodePosition& position) {
    position = position < end ? position : position - end + new_end;
  };
  std::vector<NodePosition>& by_path = project.nodes_by_path;
  const auto [begin, finish] = std::ranges::equal_range(
      by_path, resource.file.path, {},
      [&](NodePosition position) -> const std::string& { return project.nodes[position]->path; });
  const auto gap = by_path.erase(begin, finish);
  std::ranges::for_each(by_path, shift);
  std::ranges::copy(std::views::iota(first, new_end), std::inserter(by_path, gap));

  project.nodes.insert(project.nodes.erase(project.nodes.begin() + first, project.nodes.begin() + end),
                       declared.size(), nullptr);
  resource.end_node = new_end;
  for (Resource& other : resources_) {
    std::ranges::for_each(other.described, shift);
    if (&other <= &resource) continue;
    shift(other.first_node);
    shift(other.end_node);
  }
  for (auto& [name, nodes] : by_name_) std::ranges::for_each(nodes, shift, &NamedNode::position);
  return true;
}

bool NodeLoader::revise_nodes(Project& project, Resource& resource, Declarations declared, FileCache& files) {
  if (has_layered_entries_ || !declared.source_overrides.empty() ||
      !resize(project, resource, declared.nodes))
    return false;

  std::map<NodePosition, Node> remade;
  for (NodePosition position = resource.first_node; Node& node : declared.nodes)
    remade[position++] = std::move(node);
  for (const NodePosition position : std::exchange(resource.described, {})) {
    if (!remade.contains(position)) remade[position] = undescribed(project, position);
  }
  for (const Description& description : declared.descriptions) {
    const std::vector<NamedNode> subjects = described_by(description);
    if (subjects.empty()) report_stale(project, description, resource);
    for (const NamedNode& subject : subjects) {
      const NodePosition position = subject.position;
      if (!remade.contains(position) && !project.nodes[position]->properties.file)
        remade[position] = undescribed(project, position);
      const bool is_described_twice = !remade.contains(position) || remade[position].properties.file;
      if (is_described_twice) return false;
      apply_description(description, remade[position]);
      resource.described.push_back(position);
    }
  }
  SchemaMaker schemas(project);
  for (auto& [position, node] : remade) {
    finish(node, position, schemas, files);
    project.nodes[position] = std::make_shared<const Node>(std::move(node));
  }
  gather(project);
  return true;
}

}  // namespace headwater::dbt
