#include "frontends/dbt/render/manifest.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "frontends/dbt/config_places.h"
#include "frontends/dbt/render/node_values.h"

namespace headwater::dbt {
namespace {

/// Unknown names all read alike, so they match nothing.
bool is_same_table(const TablePath& left, const TablePath& right) {
  return equals_ignoring_case(left.schema, right.schema) &&
         equals_ignoring_case(left.database, right.database) && !has_hole(left.database) &&
         !has_hole(left.schema) && !has_hole(left.identifier);
}

/// The quoted name within the call, if it is written there.
Location narrowed(Location call, Name name) {
  const std::string_view text = call.text();
  for (const char quote : {'\'', '"'}) {
    const std::size_t at = text.rfind(quote + name.str() + quote);
    if (at != std::string_view::npos)
      return {call.file, span_at(call.span.begin + at, name.text().size() + 2)};
  }
  return call;
}

std::string describe(const Reference& reference) {
  if (reference.is_source())
    return formatted("source `{}.{}`", reference.scope.text(), reference.name.text());
  if (reference.kind == Reference::Kind::kMeasure) return formatted("measure `{}`", reference.name.text());
  if (reference.kind == Reference::Kind::kMetric) return formatted("metric `{}`", reference.name.text());
  return formatted("model `{}`{}{}", reference.name.text(),
                   reference.version.empty() ? "" : formatted(" of version {}", reference.version),
                   reference.scope.empty() ? "" : formatted(" in the package `{}`", reference.scope.text()));
}

/// Why dbt does not let `reader` refer to `target`, if it does not. The result has no location.
std::optional<Diagnostic> refuse_access(const Project& project, const Reference& reference,
                                        const ManifestNode& target, const ManifestNode& reader) {
  if (target.node->kind != NodeKind::kModel) return std::nullopt;
  const Json& config = *target.discovery->config;
  const std::string access = text_member(config, "access").value_or("protected");
  if ((access == "protected" || access == "private") && target.node->package != reader.node->package &&
      std::ranges::contains(project.restricted_packages, target.node->package)) {
    return Diagnostic{
        .message = formatted("the {} is not public, and its package restricts access", describe(reference)),
        .help = "read a public model, or give this one `access: public`"};
  }
  // A test has the group of what it tests.
  if (access != "private" || reader.node->declaration) return std::nullopt;
  const std::string group = text_member(config, "group").value_or("");
  const std::string readers_group = text_member(*reader.discovery->config, "group").value_or("");
  if (has_hole(group + readers_group) || (group == readers_group && !group.empty())) return std::nullopt;
  if (group.empty()) {
    return Diagnostic{.message = formatted("the {} is private, and in no group", describe(reference)),
                      .help = "put both in one `group`, or change the model's `access`"};
  }
  return Diagnostic{.message = formatted("the {} is private to the group `{}`", describe(reference), group),
                    .help = "join that `group`, or change the model's `access`"};
}

/// Why dbt refuses a reference that does find `target`, if it does.
std::optional<Diagnostic> refuse_reference(const Manifest& manifest, const Reference& reference,
                                           const ManifestNode& target, const ManifestNode& reader) {
  std::optional<Diagnostic> refusal = refuse_access(manifest.library().project(), reference, target, reader);
  if (const std::optional<NodeIndex> rival =
          manifest.directory().rival_of(manifest.index_of(target), reference, reader.node->package)) {
    refusal = {.message = formatted("the packages `{}` and `{}` both have a {}", target.node->package.text(),
                                    manifest.directory()[*rival].package.text(), describe(reference)),
               .help = "give the package as the first argument of `ref`"};
  }
  const bool reads_table = reader.node->kind != NodeKind::kExposure &&
                           reader.node->kind != NodeKind::kAnalysis &&
                           reader.node->kind < NodeKind::kUnitTest;
  if (!refusal && reads_table && target.node->kind == NodeKind::kModel && target.discovery->is_blank()) {
    refusal = {.message =
                   formatted("the {} is an empty file, so dbt builds no table for it", describe(reference))};
  }
  if (!refusal) return std::nullopt;
  refusal->rule = rules::kUnknownRef;
  refusal->location = narrowed(reference.location, reference.name);
  refusal->related = {{"it is defined here", target.node->definition}};
  return refusal;
}

}  // namespace

Manifest::Manifest(LibraryPtr library, engine::Outlines discoveries, const Manifest* earlier)
    : library_(std::move(library)),
      discoveries_(std::move(discoveries)),
      graph_(std::make_unique<const GraphValues>(*this)) {
  const Project& project = library_->project();
  const bool keeps_names = earlier != nullptr && has_same_names(*earlier);
  directory_ = keeps_names
                   ? earlier->directory_
                   : std::make_shared<const NodeDirectory>(project, list_nodes(earlier),
                                                           std::bind_front(&Manifest::discovery_at, this));
  nodes_.reserve(directory_->positions().size());
  for (const NodePosition position : directory_->positions())
    nodes_.push_back({project.nodes[position].get(), position, &discovery_at(position)});
  find_edges(earlier);
  link();
}

Manifest::~Manifest() = default;

bool Manifest::has_same_names(const Manifest& earlier) const {
  // Its findings may point into files that have been edited since.
  if (!earlier.directory_->diagnostics().empty() || earlier.discoveries_->size() != discoveries_->size() ||
      earlier.library().settings() != library_->settings())
    return false;
  for (NodePosition position = 0; position < discoveries_->size(); ++position) {
    if (&discovery_at(position) == &earlier.discovery_at(position)) continue;
    // A test is enabled by what it reads.
    const bool is_test = earlier.directory_->listings()[position].is_test();
    const auto seen = is_test ? &Discovery::fingerprint : &Discovery::appearance;
    if (discovery_at(position).*seen != earlier.discovery_at(position).*seen) return false;
  }
  return true;
}

std::vector<Listing> Manifest::list_nodes(const Manifest* earlier) const {
  std::vector<Listing> listings;
  listings.reserve(discoveries_->size());
  for (NodePosition position = 0; position < discoveries_->size(); ++position) {
    const bool is_same = earlier != nullptr && position < earlier->discoveries_->size() &&
                         &earlier->discovery_at(position) == &discovery_at(position);
    listings.push_back(is_same ? earlier->directory_->listings()[position]
                               : Listing(*library_->project().nodes[position], discovery_at(position)));
  }
  return listings;
}

std::optional<std::vector<bool>> Manifest::displaced_since(const Manifest* earlier) const {
  if (earlier == nullptr || earlier->library().settings() != library_->settings() ||
      !std::ranges::equal(earlier->directory_->positions(), directory_->positions()))
    return std::nullopt;
  std::vector<bool> is_displaced(nodes_.size());
  for (NodeIndex index = 0; earlier->directory_ != directory_ && index < nodes_.size(); ++index) {
    if (nodes_[index].discovery == earlier->nodes_[index].discovery) continue;
    is_displaced[index] = true;
    for (const NodeIndex rival : directory_->named((*directory_)[index].name)) is_displaced[rival] = true;
  }
  return is_displaced;
}

/// Resolving every reference again would be most of the work of a keystroke.
void Manifest::find_edges(const Manifest* earlier) {
  const std::optional<std::vector<bool>> is_displaced = displaced_since(earlier);
  std::span<const engine::Edge> rest = is_displaced ? earlier->edges_ : std::span<const engine::Edge>();
  edges_.reserve(rest.size());
  for (NodeIndex index = 0; index < nodes_.size(); ++index) {
    const auto end =
        std::ranges::find_if(rest, [&](const engine::Edge& edge) { return edge.child != index; });
    const std::span<const engine::Edge> known(rest.begin(), end);
    rest = {end, rest.end()};
    // A source's builder is found by its table, and a metric's semantic model by a measure.
    const NodeKind kind = (*directory_)[index].kind;
    const bool holds =
        is_displaced && nodes_[index].discovery == earlier->nodes_[index].discovery &&
        !earlier->nodes_[index].has_unresolved_reference &&
        (earlier->directory_ == directory_ || (kind != NodeKind::kSource && kind != NodeKind::kMetric)) &&
        std::ranges::none_of(known, [&](const engine::Edge& edge) { return (*is_displaced)[edge.parent]; });
    if (holds) {
      edges_.insert(edges_.end(), known.begin(), known.end());
    } else {
      add_edges(index);
    }
  }
}

void Manifest::add_edges(NodeIndex child) {
  const NodeDirectory& directory = *directory_;
  const Listing& own = directory[child];
  const Discovery& discovery = *nodes_[child].discovery;
  if (own.kind != NodeKind::kSource) {
    for (const Dependency& dependency : discovery.dependencies) {
      const std::optional<NodeIndex> parent = directory.resolve(dependency, own.package);
      nodes_[child].has_unresolved_reference |= !parent;
      if (parent)
        edges_.push_back({child, *parent, !dependency.is_certain || own.enabled == Enabled::kMaybe});
    }
    return;
  }
  const std::span<const NodeIndex> tables = directory.tables_called(own.table);
  const auto builder = std::ranges::find_if(tables, [&](NodeIndex other) {
    return directory[other].kind != NodeKind::kSource &&
           is_same_table(discovery.path, nodes_[other].discovery->path);
  });
  if (builder != tables.end()) edges_.push_back({child, *builder, true});
}

void Manifest::link() {
  const NodeDirectory& directory = *directory_;
  std::vector<engine::Edge> edges = edges_;
  engine::drop_optional_edges_in_cycles(edges, nodes_.size());

  parents_.reserve(edges.size());  // So that it never moves.
  std::vector<std::optional<NodeIndex>> last_child(nodes_.size());
  for (const engine::Edge& edge : edges) {
    ManifestNode& child = nodes_[edge.child];
    child.edges = combine(child.edges, directory[edge.parent].id_hash);
    if (directory[edge.child].kind == NodeKind::kSource) {
      child.built_by = edge.parent;
    } else if (std::exchange(last_child[edge.parent], edge.child) != edge.child) {
      parents_.push_back(edge.parent);
      child.depends_on = std::span(parents_).last(child.depends_on.size() + 1);
    }
  }
  edges_fingerprint_ = names_fingerprint_ = directory.node_names();
  for (const ManifestNode& entry : nodes_) edges_fingerprint_ = combine(edges_fingerprint_, entry.edges);
  for (const SourceFilePtr& file : library_->project().broken_files)
    names_fingerprint_ = combine(names_fingerprint_, fingerprint_of(file->text()));
}

const ManifestNode* Manifest::find(Name id) const {
  const std::optional<NodeIndex> found = directory_->find(id);
  return found ? &nodes_[*found] : nullptr;
}

const ManifestNode* Manifest::find(const Node& node) const {
  const ManifestNode* const entry = find(node.id);
  return entry != nullptr && entry->node == &node ? entry : nullptr;
}

const ManifestNode* Manifest::resolve(const Reference& reference, Name package) const {
  const std::optional<NodeIndex> found = directory_->resolve(reference, package);
  return found ? &nodes_[*found] : nullptr;
}

const ManifestNode* Manifest::find_table(std::span<const Name> parts, engine::Reader& reader) const {
  // BigQuery lets one pair of quotes hold a whole path.
  std::vector<std::string_view> names;
  for (const Name part : parts) {
    if (has_hole(part.text())) return nullptr;
    for (const std::string_view name : split(part.text(), '.')) names.push_back(name);
  }
  if (names.empty() || names.size() > 3) return nullptr;

  reader.read(key_of(ReadKind::kTables, {}, Name(names.back()).lower()));
  std::array<std::vector<const ManifestNode*>, 2> builders_and_sources;
  for (const NodeIndex index : directory_->tables_called(Name(names.back()))) {
    const TablePath& path = nodes_[index].discovery->path;
    if (names.size() > 1 && !equals_ignoring_case(names[names.size() - 2], path.schema)) continue;
    if (names.size() > 2 && !equals_ignoring_case(names.front(), path.database)) continue;
    builders_and_sources[nodes_[index].node->source == nullptr ? 0 : 1].push_back(&nodes_[index]);
  }
  const auto& [builders, sources] = builders_and_sources;
  if (builders.size() != 1) return builders.empty() && sources.size() == 1 ? sources.front() : nullptr;
  const auto is_built_here = [&](const ManifestNode* source) {
    return is_same_table(source->discovery->path, builders.front()->discovery->path);
  };
  return std::ranges::all_of(sources, is_built_here) ? builders.front() : nullptr;
}

Diagnostic Manifest::unknown_reference(const Reference& reference) const {
  Diagnostic diagnostic{.rule = rules::kUnknownRef, .location = narrowed(reference.location, reference.name)};
  if (const std::optional<NodePosition> disabled = directory_->find_disabled(reference)) {
    diagnostic.message = formatted("the {} is disabled", describe(reference));
    diagnostic.help = "enable it, or disable what depends on it";
    diagnostic.related.push_back({"it is defined here", library_->project().nodes[*disabled]->definition});
    return diagnostic;
  }
  diagnostic.message = formatted("there is no {}", describe(reference));
  diagnostic.help = directory_->help_for(reference);
  return diagnostic;
}

std::vector<Diagnostic> Manifest::unknown_references(const ManifestNode& node, engine::Reader& reader) const {
  const Discovery& discovery = *node.discovery;
  std::vector<Diagnostic> diagnostics;
  reader.read(key_of(ReadKind::kSettings));
  for (const Dependency& dependency : discovery.dependencies) {
    const ManifestNode* const target = resolve(dependency, node.node->package);
    reader.read(key_of(ReadKind::kNamedNodes, {}, dependency.name));
    // What is said of a reference that does not resolve depends on all the other nodes.
    if (target == nullptr) reader.read(key_of(ReadKind::kNodeNames));
    if (!dependency.is_certain || discovery.enabled == Enabled::kMaybe) continue;
    if (target != nullptr) {
      if (std::optional<Diagnostic> refusal = refuse_reference(*this, dependency, *target, node))
        diagnostics.push_back(std::move(*refusal));
    } else if (!library_->project().excuse_for_missing(dependency)) {
      Diagnostic& unknown = diagnostics.emplace_back(unknown_reference(dependency));
      // dbt skips such a test with a warning.
      if (node.node->kind == NodeKind::kTest) unknown.rule.severity = Severity::kWarning;
    }
  }
  for (Diagnostic& diagnostic : diagnostics)
    place_in_hook(diagnostic, library_->project(), *node.node, discovery.sql);
  sort_and_deduplicate(diagnostics);
  return diagnostics;
}

}  // namespace headwater::dbt
