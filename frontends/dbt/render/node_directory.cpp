#include "frontends/dbt/render/node_directory.h"

#include <algorithm>
#include <ranges>

#include <array>
#include "base/format.h"
#include "frontends/dbt/consumers/semantic_nodes.h"
#include "project/findings.h"

namespace headwater::dbt {

namespace {

/// For two nodes whose paths are the same. Nothing if their unknown parts may differ.
std::optional<Severity> gravity_of_shared_table(const Project& project, const Discovery& one,
                                                const Discovery& other) {
  const auto agrees = [&](std::string_view key) {
    const std::string setting = text_member(*one.config, key).value_or("");
    return !has_hole(setting) && setting == text_member(*other.config, key).value_or("");
  };
  if (has_hole(one.path.identifier)) return std::nullopt;
  constexpr auto kKeys =
      std::to_array<std::string_view>({"database", "schema", "target_database", "target_schema"});
  if (std::ranges::all_of(kKeys, agrees)) return Severity::kError;
  if (has_hole(one.path.database + one.path.schema)) return std::nullopt;
  // The naming macros may tell them apart under the real target.
  return project.target.profile_path.empty() ? Severity::kWarning : Severity::kError;
}

}  // namespace

Listing::Listing(const Node& node, const Discovery& discovery)
    : id(node.id),
      name(node.name),
      package(node.package),
      source_name(node.source ? node.source->source_name : Name()),
      version(node.version),
      id_hash(node.id.hash()),
      appearance(discovery.appearance),
      kind(node.kind),
      enabled(discovery.enabled),
      is_latest(node.version == node.latest_version),
      has_naming_error(discovery.naming_error.has_value()) {
  if (kind == NodeKind::kSource || (is_referable() && !discovery.is_ephemeral()))
    table = Name(discovery.path.identifier).lower();
}

bool Listing::is_referable() const {
  return kind == NodeKind::kModel || kind == NodeKind::kSnapshot || kind == NodeKind::kSeed;
}

bool Listing::fits(const Reference& reference) const {
  if (reference.is_source()) return kind == NodeKind::kSource && source_name == reference.scope;
  const bool is_of_kind = reference.kind == Reference::Kind::kMetric
                              ? kind == NodeKind::kMetric
                              : is_referable() || kind == NodeKind::kFunction;
  if (!is_of_kind || reference.kind == Reference::Kind::kMeasure) return false;
  if (!reference.scope.empty() && reference.scope != package) return false;
  return reference.version.empty() ? is_latest : version == reference.version;
}

NodeDirectory::NodeDirectory(const Project& project, std::vector<Listing> listings,
                             const std::function<const Discovery&(NodePosition)>& discovery_at)
    : listings_(std::move(listings)),
      indexes_(listings_.size(), kUnlisted),
      by_id_(listings_.size(), [&](NodePosition position) { return listings_[position].id; }),
      by_name_(listings_.size(), [&](NodePosition position) { return listings_[position].name; }),
      root_(project.root().name),
      prefers_own_package_(
          flag_member(*project.flags, "require_ref_searches_node_package_before_root").value_or(false)) {
  for (NodePosition position = 0; position < listings_.size(); ++position) {
    if (!listings_[position].is_test()) add(project, position);
  }
  for (NodePosition position = 0; position < listings_.size(); ++position) {
    if (listings_[position].is_test() && is_runnable(*project.nodes[position], discovery_at(position)))
      add(project, position);
  }
  by_table_ = NameIndex(positions_.size(), [&](NodeIndex index) { return (*this)[index].table; });
  for (const NodePosition position : positions_) {
    node_names_ = combine(node_names_, listings_[position].id_hash);
    if (listings_[position].kind == NodeKind::kSemanticModel) {
      node_names_ = combine(node_names_, listings_[position].appearance);
      for (const SemanticModel::Element& element :
           consumer_of<SemanticModel>(*project.nodes[position])->elements) {
        if (element.kind == SemanticModel::Element::Kind::kMeasure)
          by_measure_.try_emplace(Name(element.name.text), indexes_[position]);
      }
    }
    if (listings_[position].has_naming_error) diagnostics_.push_back(*discovery_at(position).naming_error);
  }
  report_shared_tables(project, discovery_at);
  sort_and_deduplicate(diagnostics_);
}

/// dbt disables a test along with any node that it reads, and drops one whose entry describes no node.
bool NodeDirectory::is_runnable(const Node& test, const Discovery& discovery) const {
  if (test.kind == NodeKind::kTest && test.declaration && !resolve(test.references.front(), test.package))
    return false;
  return std::ranges::none_of(discovery.dependencies, [&](const Dependency& dependency) {
    return !resolve(dependency, test.package) && find_disabled(dependency);
  });
}

void NodeDirectory::add(const Project& project, NodePosition position) {
  const Listing& node = listings_[position];
  if (node.enabled == Enabled::kNo) {
    node_names_ = combine(node_names_, node.appearance);
    return;
  }
  // Thousands of sources may share a name, but only an id makes two of them clash.
  const std::span<const NodePosition> rivals = node.is_referable() ? by_name_[node.name] : by_id_[node.id];
  const auto clash = std::ranges::find_if(rivals, [&](NodePosition rival) {
    const Listing& other = listings_[rival];
    return indexes_[rival] != kUnlisted && other.name == node.name &&
           (other.id == node.id || (other.is_referable() && other.package == node.package &&
                                    (other.version.empty() || node.version.empty())));
  });
  if (clash == rivals.end() || listings_[*clash].id != node.id) {
    if (find(node.id)) return;
    if (clash != rivals.end()) report_namesake(project, position, *clash);
    indexes_[position] = static_cast<NodeIndex>(positions_.size());
    positions_.push_back(position);
    return;
  }

  // The same generic test in two entries of one model, of which one is reported.
  if (node.kind == NodeKind::kTest && project.nodes[position]->declaration) return;
  // Where a variable decides between the two, one that is certainly enabled wins, or else the first.
  if (node.enabled == Enabled::kMaybe) return;
  if (listings_[*clash].enabled == Enabled::kMaybe) {
    indexes_[position] = std::exchange(indexes_[*clash], kUnlisted);
    positions_[indexes_[position]] = position;
    return;
  }
  diagnostics_.push_back({.rule = rules::kDuplicateModel,
                          .location = project.nodes[position]->definition,
                          .message = formatted("there is already an enabled {} named `{}`",
                                               kind_name(listings_[*clash].kind), node.name.text()),
                          .help = "rename or disable one of the two",
                          .related = {{"the other one", project.nodes[*clash]->definition}}});
}

/// The two are of different kinds, or only one has a version.
void NodeDirectory::report_namesake(const Project& project, NodePosition position, NodePosition other) {
  const Listing& node = listings_[position];
  const Listing& first = listings_[other];
  if (node.enabled == Enabled::kMaybe || first.enabled == Enabled::kMaybe) return;
  const bool is_of_version = node.version != first.version;
  const bool is_refused =
      is_of_version || flag_member(*project.flags, "require_unique_project_resource_names").value_or(false);
  if (is_of_version && !node.version.empty()) std::swap(position, other);
  diagnostics_.push_back(
      {.rule = is_refused ? rules::kDuplicateModel : as_warning(rules::kDuplicateModel),
       .location = project.nodes[position]->definition,
       .message = formatted("there is already an enabled {} named `{}`", kind_name(listings_[other].kind),
                            node.name.text()),
       .help = is_of_version ? "this file is none of its versions; name it in `defined_in`, or rename it"
                             : "rename or disable one of the two",
       .related = {{"the other one", project.nodes[other]->definition}}});
}

void NodeDirectory::report_shared_tables(const Project& project,
                                         const std::function<const Discovery&(NodePosition)>& discovery_at) {
  std::unordered_map<Fingerprint, NodePosition> builders;
  for (const NodePosition position : positions_) {
    const Listing& node = listings_[position];
    if (!node.is_referable() || node.table.empty() || node.enabled != Enabled::kYes ||
        by_table_[node.table].size() < 2)
      continue;
    const Discovery& discovery = discovery_at(position);
    const auto [first, is_new] = builders.try_emplace(discovery.path.fingerprint(), position);
    if (is_new) continue;
    const std::optional<Severity> severity =
        gravity_of_shared_table(project, discovery, discovery_at(first->second));
    if (!severity) continue;
    const Location& place = project.nodes[position]->definition;
    // Two nodes of one name are one mistake.
    const auto namesake = std::ranges::find(diagnostics_, place.file,
                                            [](const Diagnostic& known) { return known.location.file; });
    if (namesake != diagnostics_.end() && listings_[first->second].name == node.name) {
      namesake->rule.severity = std::min(namesake->rule.severity, *severity);
      continue;
    }
    diagnostics_.push_back({.rule = {rules::kDuplicateModel.name, *severity},
                            .location = place,
                            .message = formatted("`{}` builds the same table as `{}`", node.name.text(),
                                                 listings_[first->second].name.text()),
                            .help = "give one of them another `alias` or `schema`",
                            .related = {{"the other one", project.nodes[first->second]->definition}}});
  }
}

std::optional<NodeIndex> NodeDirectory::find(Name id) const {
  for (const NodePosition position : by_id_[id]) {
    if (indexes_[position] != kUnlisted) return indexes_[position];
  }
  return std::nullopt;
}

std::vector<NodeIndex> NodeDirectory::named(Name name) const {
  std::vector<NodeIndex> found;
  for (const NodePosition position : by_name_[name]) {
    if (indexes_[position] != kUnlisted) found.push_back(indexes_[position]);
  }
  return found;
}

std::optional<NodeIndex> NodeDirectory::resolve(const Reference& reference, Name package) const {
  if (reference.kind == Reference::Kind::kMeasure) {
    const auto found = by_measure_.find(reference.name);
    return found == by_measure_.end() ? std::nullopt : std::optional(found->second);
  }
  const auto rank = [&](const Listing& node) {
    const int own = prefers_own_package_ ? 0 : 2;
    // Of several kinds in one package, dbt keeps the one that it parses last.
    return std::pair(node.package == root_     ? 1
                     : node.package == package ? own
                                               : 3,
                     node.is_referable() ? -std::to_underlying(node.kind) : 1);
  };
  std::optional<NodeIndex> best;
  for (const NodePosition position : by_name_[reference.name]) {
    const Listing& node = listings_[position];
    if (node.fits(reference) && indexes_[position] != kUnlisted &&
        (!best || rank(node) < rank((*this)[*best])))
      best = indexes_[position];
  }
  return best;
}

std::optional<NodeIndex> NodeDirectory::rival_of(NodeIndex target, const Reference& reference,
                                                 Name package) const {
  const Listing& found = (*this)[target];
  if (!found.is_referable() || found.package == root_ || found.package == package ||
      found.enabled != Enabled::kYes)
    return std::nullopt;
  for (const NodePosition position : by_name_[reference.name]) {
    const Listing& other = listings_[position];
    if (other.package != found.package && other.is_referable() && other.enabled == Enabled::kYes &&
        indexes_[position] != kUnlisted && other.fits(reference))
      return indexes_[position];
  }
  return std::nullopt;
}

std::optional<NodePosition> NodeDirectory::find_disabled(const Reference& reference) const {
  for (const NodePosition position : by_name_[reference.name]) {
    if (listings_[position].enabled == Enabled::kNo && listings_[position].fits(reference)) return position;
  }
  return std::nullopt;
}

std::string NodeDirectory::help_for_metric(const Reference& reference) const {
  SpellingSuggester suggester(reference.name.text());
  if (reference.kind == Reference::Kind::kMeasure) {
    for (const Name measure : std::views::keys(by_measure_)) suggester.offer(measure.text());
    return suggester.help();
  }
  for (const NodePosition position : positions_) {
    if (listings_[position].kind == NodeKind::kMetric) suggester.offer(listings_[position].name.text());
  }
  return suggester.help();
}

std::string NodeDirectory::help_for(const Reference& reference) const {
  if (reference.kind >= Reference::Kind::kMetric) return help_for_metric(reference);
  const auto spelled = [&](Name scope, Name name) {
    return reference.is_source() ? scope.str().append(".").append(name.text()) : name.str();
  };
  Spellings& spellings = reference.is_source() ? source_spellings_ : model_spellings_;
  std::call_once(spellings.made, [&] {
    std::vector<std::string> names;
    for (const NodePosition position : positions_) {
      const Listing& node = listings_[position];
      if (reference.is_source() ? node.kind == NodeKind::kSource : node.is_referable())
        names.push_back(spelled(node.source_name, node.name));
    }
    spellings.index = SpellingIndex(std::move(names));
  });
  return spellings.index.help_for(spelled(reference.scope, reference.name));
}

// Thousands of sources may share a name, so these two only add up what is already well mixed.

Fingerprint NodeDirectory::named_nodes(Name name) const {
  Fingerprint all = 0;
  for (const NodePosition position : by_name_[name]) {
    if (indexes_[position] != kUnlisted) all = (3 * all) + listings_[position].appearance;
  }
  return all;
}

Fingerprint NodeDirectory::tables(Name identifier) const {
  Fingerprint all = 0;
  for (const NodeIndex index : tables_called(identifier)) all = (3 * all) + (*this)[index].appearance;
  return all;
}

}  // namespace headwater::dbt
