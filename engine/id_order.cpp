#include "engine/id_order.h"

#include <algorithm>
#include <utility>

namespace headwater::engine {

std::span<const std::uint32_t> IdOrder::of(std::vector<Name> ids) {
  // Undeclared tables come last, and are what typing changes. So the order of the common start is kept.
  const auto kept = static_cast<std::uint32_t>(std::ranges::mismatch(ids, ids_).in1 - ids.begin());
  ids_ = std::move(ids);
  std::erase_if(order_, [&](std::uint32_t position) { return position >= kept; });

  std::vector<std::pair<std::string_view, std::uint32_t>> added;
  for (std::uint32_t position = kept; position < ids_.size(); ++position)
    added.emplace_back(ids_[position].text(), position);
  std::ranges::sort(added);

  std::vector<std::uint32_t> merged;
  merged.reserve(ids_.size());
  auto rest = order_.begin();
  for (const auto& [id, position] : added) {
    const auto next = std::ranges::upper_bound(rest, order_.end(), id, {},
                                               [&](std::uint32_t other) { return ids_[other].text(); });
    merged.insert(merged.end(), std::exchange(rest, next), next);
    merged.push_back(position);
  }
  merged.insert(merged.end(), rest, order_.end());
  order_ = std::move(merged);
  return order_;
}

}  // namespace headwater::engine
