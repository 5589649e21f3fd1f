#include "base/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/text.h"

namespace headwater {
namespace {

constexpr std::size_t kLongestComparedName = 256;

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> before(right.size() + 1);
  std::vector<std::size_t> previous(right.size() + 1);
  std::vector<std::size_t> row(right.size() + 1);
  std::ranges::iota(row, std::size_t{0});
  for (std::size_t i = 1; i <= left.size(); ++i) {
    before.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      row[j] = std::min(
          {previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (left[i - 1] == right[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

SpellingSuggester::SpellingSuggester(std::string_view written)
    : written_(to_lower(written)), best_distance_((written.size() + 1) / 3) {}

void SpellingSuggester::offer(std::string_view candidate) {
  const std::size_t longer = std::max(candidate.size(), written_.size());
  if (longer > kLongestComparedName || longer - std::min(candidate.size(), written_.size()) > best_distance_)
    return;
  const std::size_t distance = edit_distance(written_, to_lower(candidate));
  if (distance < best_distance_ || (distance == best_distance_ && (best_.empty() || candidate < best_))) {
    best_ = candidate;
    best_distance_ = distance;
  }
}

std::string SpellingSuggester::help() const { return best_.empty() ? "" : "did you mean `" + best_ + "`?"; }

}  // namespace headwater
