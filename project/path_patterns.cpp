#include "project/path_patterns.h"

#include <optional>
#include <span>

#include "base/text.h"

namespace headwater::project {
namespace {

/// How much of `pattern`, which starts with no `*`, stands for the character; nothing if it does not match.
std::optional<std::size_t> match_character(std::string_view pattern, char character) {
  const bool negated = pattern.starts_with("[!") || pattern.starts_with("[^");
  const std::size_t first = negated ? 2 : 1;
  const std::size_t close = pattern.front() == '[' ? pattern.find(']', first + 1) : std::string_view::npos;
  if (close == std::string_view::npos) {
    return pattern.front() == '?' || pattern.front() == character ? std::optional<std::size_t>(1)
                                                                  : std::nullopt;
  }
  bool in_set = false;
  for (std::size_t i = first; i < close; ++i) {
    const char lowest = pattern[i];
    if (i + 2 < close && pattern[i + 1] == '-') i += 2;
    in_set = in_set || (lowest <= character && character <= pattern[i]);
  }
  return in_set != negated ? std::optional(close + 1) : std::nullopt;
}

/// Whether the pattern's parts match the path, or a folder above it. `**` stands for any number of folders.
bool matches_start(std::span<const std::string> pattern, std::span<const std::string_view> path) {
  // reached[i]: the parts so far can stand for the path's first i parts.
  std::vector<bool> reached(path.size() + 1);
  reached[0] = true;
  for (const std::string& part : pattern) {
    if (part == "**") {
      for (std::size_t i = 1; i <= path.size(); ++i) reached[i] = reached[i] || reached[i - 1];
      continue;
    }
    for (std::size_t i = path.size(); i > 0; --i)
      reached[i] = reached[i - 1] && matches_wildcards(part, path[i - 1]);
    reached[0] = false;
  }
  return reached != std::vector<bool>(reached.size());
}

}  // namespace

bool matches_wildcards(std::string_view pattern, std::string_view text) {
  // On a mismatch only the last `*` need take one more character.
  std::optional<std::string_view> after_star;
  std::string_view text_at_star;
  while (!text.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = pattern;
      text_at_star = text;
    } else if (const auto used = pattern.empty() ? std::nullopt : match_character(pattern, text.front())) {
      const bool any_character = pattern.front() == '?';
      pattern.remove_prefix(*used);
      text.remove_prefix(1);
      while (any_character && !text.empty() && is_utf8_continuation(text.front())) text.remove_prefix(1);
    } else if (after_star) {
      text_at_star.remove_prefix(1);
      pattern = *after_star;
      text = text_at_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

void PathPatterns::add(std::string_view line) {
  line = trim(line);
  if (line.starts_with('#')) return;
  Pattern pattern{.negated = line.starts_with('!')};
  if (pattern.negated || line.starts_with('\\')) line.remove_prefix(1);
  const bool folders_only = line.ends_with('/');
  if (folders_only) line.remove_suffix(1);
  if (line.empty()) return;
  if (!line.contains('/')) pattern.parts.emplace_back("**");
  for (const std::string_view part : split(line, '/')) {
    if (!part.empty() && part != ".") pattern.parts.emplace_back(part);
  }
  if (folders_only || line.ends_with("/**")) pattern.parts.emplace_back("*");
  patterns_.push_back(std::move(pattern));
}

bool PathPatterns::matches(std::string_view path) const {
  if (patterns_.empty()) return false;
  const std::vector<std::string_view> parts = split(path, '/');
  for (auto pattern = patterns_.rbegin(); pattern != patterns_.rend(); ++pattern) {
    if (matches_start(pattern->parts, parts)) return !pattern->negated;
  }
  return false;
}

}  // namespace headwater::project
