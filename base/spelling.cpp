#include "base/spelling.h"

#include <algorithm>
#include <numeric>

#include <array>
#include <ranges>
#include <span>

#include "base/text.h"

namespace headwater {
namespace {

constexpr std::size_t kLongestComparedName = 256;

/// Insertions, deletions, substitutions and swaps of neighbours. `left` is in lower case, and the lengths
/// differ by `limit` at most. Any distance above `limit` may stand for another such.
std::size_t edit_distance(std::string_view left, std::string_view right, std::size_t limit) {
  std::array<std::array<std::size_t, kLongestComparedName + 2>, 3> rows;
  std::ranges::iota(std::span(rows[0]).first(right.size() + 1), std::size_t{0});
  for (std::size_t i = 1; i <= left.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& previous = rows[(i + 2) % 3];
    const auto& before = rows[(i + 1) % 3];
    // Only a band about the diagonal can stay within the limit.
    const std::size_t first = i > limit ? i - limit : 1;
    const std::size_t last = std::min(right.size(), i + limit);
    row[first - 1] = i;
    for (std::size_t j = first; j <= last; ++j) {
      const char letter = to_lower(right[j - 1]);
      row[j] =
          std::min(std::min(previous[j], row[j - 1]) + 1, previous[j - 1] + (left[i - 1] == letter ? 0 : 1));
      if (i > 1 && j > 1 && left[i - 2] == letter && left[i - 1] == to_lower(right[j - 2]))
        row[j] = std::min(row[j], before[j - 2] + 1);
    }
    row[last + 1] = limit + 1;
    // The distances on the diagonal that leads to the result never fall.
    if (i + right.size() > left.size() && row[i + right.size() - left.size()] > limit) return limit + 1;
  }
  return rows[left.size() % 3][right.size()];
}

/// On each side of where a name would stand in a sorted list.
constexpr std::ptrdiff_t kComparedNeighbours = 128;

char folded(char c) { return to_lower(c); }

bool starts_before(std::string_view left, std::string_view right) {
  return std::ranges::lexicographical_compare(left, right, {}, folded, folded);
}

bool ends_before(std::string_view left, std::string_view right) {
  return std::ranges::lexicographical_compare(std::views::reverse(left), std::views::reverse(right), {},
                                              folded, folded);
}

}  // namespace

SpellingSuggester::SpellingSuggester(std::string_view written)
    : written_(to_lower(written)), best_distance_((written.size() + 1) / 3) {}

void SpellingSuggester::offer(std::string_view candidate) {
  const std::size_t longer = std::max(candidate.size(), written_.size());
  if (longer > kLongestComparedName || longer - std::min(candidate.size(), written_.size()) > best_distance_)
    return;
  const std::size_t distance = edit_distance(written_, candidate, best_distance_);
  if (distance < best_distance_ || (distance == best_distance_ && (best_.empty() || candidate < best_))) {
    best_ = candidate;
    best_distance_ = distance;
  }
}

std::string SpellingSuggester::help() const { return best_.empty() ? "" : "did you mean `" + best_ + "`?"; }

SpellingIndex::SpellingIndex(std::vector<std::string> names) : by_start_(std::move(names)) {
  // So that names which differ only in letter case have an order too.
  std::ranges::sort(by_start_);
  by_end_ = by_start_;
  std::ranges::stable_sort(by_start_, starts_before);
  std::ranges::stable_sort(by_end_, ends_before);
}

std::string SpellingIndex::help_for(std::string_view written) const {
  SpellingSuggester suggester(written);
  const auto offer_neighbours = [&](const std::vector<std::string>& names, const auto& is_before) {
    const auto place = std::ranges::lower_bound(names, written, is_before);
    const auto end = place + std::min(kComparedNeighbours, names.end() - place);
    for (auto name = place - std::min(kComparedNeighbours, place - names.begin()); name != end; ++name) {
      if (*name != written) suggester.offer(*name);
    }
  };
  offer_neighbours(by_start_, starts_before);
  offer_neighbours(by_end_, ends_before);
  return suggester.help();
}

}  // namespace headwater
