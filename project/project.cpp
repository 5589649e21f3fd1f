#include "project/project.h"

#include <algorithm>

namespace headwater::project {

const Package* Project::find_package(Name name) const {
  const auto found = std::ranges::find(packages, name, &Package::name);
  return found == packages.end() ? nullptr : &*found;
}

std::span<const NodePosition> Project::nodes_in(std::string_view path) const {
  return std::ranges::equal_range(nodes_by_path, path, {}, [&](NodePosition position) -> std::string_view {
    return nodes[position]->path;
  });
}

std::vector<std::reference_wrapper<const Node>> Project::nodes_described_in(std::string_view path) const {
  std::vector<std::reference_wrapper<const Node>> described;
  for (const NodePtr& node : nodes) {
    if (node->properties.file && node->properties.file->path() == path) described.emplace_back(*node);
  }
  return described;
}

std::optional<UnknownReason> Project::excuse_for_missing(const Reference& reference) const {
  const Name owner = reference.is_source ? Name() : reference.scope;
  if (!owner.empty() && std::ranges::contains(mesh_projects, owner)) return UnknownReason::kMissingPackage;
  const auto mentions_name = [&](const SourceFilePtr& file) {
    // The text of a file that could not be read may be anything.
    return file->text().empty() || file->text().contains(reference.name.text());
  };
  if (std::ranges::any_of(broken_files, mentions_name)) return UnknownReason::kEarlierError;
  if (!missing_packages.empty() && (owner.empty() || find_package(owner) == nullptr))
    return UnknownReason::kMissingPackage;
  return std::nullopt;
}

}  // namespace headwater::project
