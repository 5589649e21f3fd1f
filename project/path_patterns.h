#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace headwater::project {

/// Shell-style matching: `*` is any text, `?` any one character, and `[a-z]` or `[!a-z]` one of a set.
bool matches_wildcards(std::string_view pattern, std::string_view text);

/// Patterns with the meaning that they have in `.gitignore`.
class PathPatterns {
 public:
  /// Takes one line, which may be blank or a comment.
  void add(std::string_view line);

  bool empty() const { return patterns_.empty(); }
  /// Whether the last pattern that names the file, or a folder above it, is not a negated one.
  bool matches(std::string_view path) const;

 private:
  struct Pattern {
    std::vector<std::string> parts;
    bool negated = false;
  };

  std::vector<Pattern> patterns_;
};

}  // namespace headwater::project
