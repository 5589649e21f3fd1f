#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace headwater {

/// Finds the likeliest intended name among those offered. Ties go to the first in alphabetical order, so the
/// answer does not depend on the order of the offers.
class SpellingSuggester {
 public:
  explicit SpellingSuggester(std::string_view written);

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

}  // namespace headwater
