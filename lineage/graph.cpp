#include "lineage/graph.h"

#include <algorithm>
#include <array>

namespace headwater::lineage {

std::string_view via_name(Via via) {
  static constexpr std::array<std::string_view, 9> kNames = {"identity",    "transformation", "aggregation",
                                                             "conditional", "window",         "filter",
                                                             "join",        "group_by",       "sort"};
  return kNames.at(static_cast<std::size_t>(via));
}

bool Node::is_opaque() const {
  if (relation->is_declared) return false;
  return relation->kind == RelationKind::kExposure || relation->status == Status::kPartial ||
         (relation->status == Status::kFailed && reads.empty());
}

std::vector<std::vector<Name>> Node::keys() const {
  std::vector<std::vector<Name>> all;
  if (!relation->schema) return all;
  for (const semantic::ProvenKey& key : relation->schema->proven_keys) {
    std::vector<Name> spelled;
    for (const Column& column : columns) {
      if (std::ranges::contains(key, column.name.lower())) spelled.push_back(column.name);
    }
    if (spelled.size() == key.size()) all.push_back(std::move(spelled));
  }
  return all;
}

std::string_view Node::file() const {
  return relation->location.file ? relation->location.file->path() : std::string_view();
}

std::optional<std::uint32_t> Node::find_column(Name name) const {
  auto found = std::ranges::find(columns, name, &Column::name);
  if (found == columns.end()) {
    found =
        std::ranges::find(columns, name.lower(), [](const Column& column) { return column.name.lower(); });
  }
  if (found == columns.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - columns.begin());
}

std::optional<NodeId> Graph::find(Name id) const {
  const auto found = std::ranges::lower_bound(nodes, id.text(), {},
                                              [](const Node& node) { return node.relation->id.text(); });
  if (found == nodes.end() || found->relation->id != id) return std::nullopt;
  return static_cast<NodeId>(found - nodes.begin());
}

}  // namespace headwater::lineage
