#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace headwater {

/// Finds the likeliest intended name among those offered. Ties go to the first in alphabetical order, so the
/// answer does not depend on the order of the offers.
class SpellingSuggester {
 public:
  /// It allows one edit for every three letters.
  explicit SpellingSuggester(std::string_view written);
  SpellingSuggester(std::string_view written, std::size_t most_edits);

  void offer(std::string_view candidate);
  /// Empty when nothing came close.
  const std::string& best() const { return best_; }
  /// "did you mean `amount`?", or empty.
  std::string help() const;

 private:
  std::string written_;
  std::string best_;
  std::size_t best_distance_;
};

/// The same among the thousands of names that a project may have, in time that hardly grows with their
/// number. A slip leaves a name's start or its end as it was, so only the names that start or end most like
/// it are compared.
class SpellingIndex {
 public:
  SpellingIndex() = default;
  explicit SpellingIndex(std::vector<std::string> names);

  /// As `SpellingSuggester::help`. It never suggests the very name that is written.
  std::string help_for(std::string_view written) const;

 private:
  /// A name in lower case, and its position.
  using Key = std::pair<std::string_view, std::size_t>;

  std::vector<std::string> names_;
  std::unique_ptr<const std::string> letters_;  ///< Of all keys.
  std::vector<Key> by_start_;
  std::vector<Key> by_end_;  ///< Spelled backwards.
};

}  // namespace headwater
