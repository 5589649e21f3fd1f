#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct pcre2_real_code_8;

namespace headwater::jinja {

/// A regular expression in Python's syntax, which PCRE2 runs. It is immutable.
class Regex {
 public:
  /// With the numbers that Python's `re` gives them.
  enum Flag : std::uint32_t {
    kIgnoreCase = 2,
    kMultiline = 8,
    kDotAll = 16,
    kUnicode = 32,
    kVerbose = 64,
    kAscii = 256
  };
  enum class Anchor : std::uint8_t { kNone, kStart, kBothEnds };
  /// Views into the subject, the whole match first. Nothing for a group that took no part.
  using Groups = std::vector<std::optional<std::string_view>>;

  /// Fails on a pattern that is not valid.
  Regex(std::string_view pattern, std::uint32_t flags);
  /// Each thread remembers the patterns that it has compiled.
  static std::shared_ptr<const Regex> compiled(std::string_view pattern, std::uint32_t flags);

  const std::string& pattern() const { return pattern_; }
  /// One for each group, the whole match first. Empty for a group without a name.
  const std::vector<std::string>& group_names() const { return group_names_; }

  /// Visits the matches from left to right: at most `most`, or all if that is zero.
  void search(std::string_view subject, Anchor anchor, std::int64_t most,
              const std::function<void(const Groups&)>& visit) const;

 private:
  std::string pattern_;
  std::shared_ptr<pcre2_real_code_8> code_;
  std::vector<std::string> group_names_;
};

}  // namespace headwater::jinja
