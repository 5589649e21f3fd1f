#include "base/spelling.h"

#include <algorithm>
#include <numeric>

#include <array>
#include <span>

#include "base/text.h"

namespace headwater {
namespace {

constexpr std::size_t kLongestComparedName = 256;

/// Insertions, deletions, substitutions and swaps of neighbours. `left` is in lower case, and the lengths
/// differ by `limit` at most. Any distance above `limit` may stand for another such.
std::size_t edit_distance(std::string_view left, std::string_view right, std::size_t limit) {
  std::array<std::array<std::size_t, kLongestComparedName + 2>, 3> rows;
  std::iota(rows[0].data(), rows[0].data() + right.size() + 1, std::size_t{0});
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

std::string backwards(std::string_view text) { return {text.rbegin(), text.rend()}; }

}  // namespace

SpellingSuggester::SpellingSuggester(std::string_view written)
    : SpellingSuggester(written, (written.size() + 1) / 3) {}

SpellingSuggester::SpellingSuggester(std::string_view written, std::size_t most_edits)
    : written_(to_lower(written)), best_distance_(most_edits) {}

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

SpellingIndex::SpellingIndex(std::vector<std::string> names) : names_(std::move(names)) {
  const std::string forwards = to_lower(join(names_, ""));
  letters_ = std::make_unique<const std::string>(forwards + backwards(forwards));
  const std::string_view letters = *letters_;
  for (std::size_t position = 0, start = 0; position < names_.size(); start += names_[position++].size()) {
    const std::size_t size = names_[position].size();
    by_start_.emplace_back(letters.substr(start, size), position);
    by_end_.emplace_back(letters.substr(letters.size() - start - size, size), position);
  }
  // Names which differ only in letter case have an order too.
  const auto is_before = [&](const Key& left, const Key& right) {
    const int order = left.first.compare(right.first);
    return order != 0 ? order < 0 : names_[left.second] < names_[right.second];
  };
  std::ranges::sort(by_start_, is_before);
  std::ranges::sort(by_end_, is_before);
}

std::string SpellingIndex::help_for(std::string_view written) const {
  SpellingSuggester suggester(written);
  const auto offer_neighbours = [&](const std::vector<Key>& keys, std::string_view wanted) {
    const auto place = std::ranges::lower_bound(keys, wanted, {}, &Key::first);
    const auto end = place + std::min(kComparedNeighbours, keys.end() - place);
    for (auto key = place - std::min(kComparedNeighbours, place - keys.begin()); key != end; ++key) {
      if (names_[key->second] != written) suggester.offer(names_[key->second]);
    }
  };
  offer_neighbours(by_start_, to_lower(written));
  offer_neighbours(by_end_, backwards(to_lower(written)));
  return suggester.help();
}

}  // namespace headwater
