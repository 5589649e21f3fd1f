#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "lineage/graph.h"

namespace headwater::lineage {

/// `Node::find_column` in constant time, however wide the node. The node may gain columns meanwhile.
class ColumnIndex {
 public:
  explicit ColumnIndex(const Node& node) : node_(&node) {}

  std::optional<std::uint32_t> find(Name name) {
    if (node_->columns.size() <= kWidestScan) return node_->find_column(name);
    for (; indexed_ < node_->columns.size(); ++indexed_) {
      exact_.try_emplace(node_->columns[indexed_].name, indexed_);
      folded_.try_emplace(node_->columns[indexed_].name.lower(), indexed_);
    }
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    if (const auto found = folded_.find(name.lower()); found != folded_.end()) return found->second;
    return std::nullopt;
  }

 private:
  static constexpr std::size_t kWidestScan = 64;

  const Node* node_;
  std::uint32_t indexed_ = 0;
  std::unordered_map<Name, std::uint32_t> exact_;
  std::unordered_map<Name, std::uint32_t> folded_;
};

}  // namespace headwater::lineage
