#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/name.h"

namespace headwater::lint {

/// How a name may have been mistyped as another.
enum class Slip : std::uint8_t {
  kNone,
  kLetter,  ///< One is missing, extra or wrong. Many real words differ so.
  kSwap,    ///< Two neighbours have changed places.
};

/// Both are in lower case. A difference in a number, an ending or the underscores is no slip.
Slip slip_between(std::string_view written, std::string_view meant);

/// The runs of letters in a name.
std::vector<std::string_view> words_in(std::string_view name);

/// The names that a project uses, in lower case, and the words that they are made of.
class Vocabulary {
 public:
  void add(Name name);

  bool has(std::string_view name) const { return names_.contains(name); }
  /// How many names have the word.
  std::size_t uses_of(std::string_view word) const;
  /// Whether the word is several that the project uses, run together.
  bool is_compound(std::string_view word) const;
  /// Whether it is just two, as `dateid` is. Far fewer words are that by chance.
  bool is_pair(std::string_view word) const;
  /// The words with the same first letter, which a slip seldom changes.
  const std::vector<std::string_view>& words_like(std::string_view word) const;

 private:
  bool may_be_part(std::string_view word) const;

  std::unordered_set<std::string_view> names_;
  std::unordered_map<std::string_view, std::size_t> uses_;
  std::unordered_map<char, std::vector<std::string_view>> by_initial_;
};

}  // namespace headwater::lint
