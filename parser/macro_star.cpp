#include "parser/macro_star.h"

#include "base/text.h"

namespace headwater::parser {
namespace {

// U+FDE0 to U+FDE2. Between the marks stand the prefix, the suffix and the exceptions, each with an end mark.
constexpr std::string_view kOpen = "\xEF\xB7\xA0";
constexpr std::string_view kFieldEnd = "\xEF\xB7\xA1";
constexpr std::string_view kClose = "\xEF\xB7\xA2";

std::string describe(const MacroStar& star) {
  std::vector<std::string> notes;
  if (!star.except.empty()) notes.push_back("except " + join(star.except, ", "));
  if (!star.prefix.empty()) notes.push_back("prefix " + star.prefix);
  if (!star.suffix.empty()) notes.push_back("suffix " + star.suffix);
  return notes.empty() ? "*" : "* /* " + join(notes, "; ") + " */";
}

}  // namespace

std::string macro_star(const MacroStar& star) {
  std::string text = star.qualifier.empty() ? "" : star.qualifier + ".";
  text.append(kOpen).append(star.prefix).append(kFieldEnd).append(star.suffix).append(kFieldEnd);
  for (const std::string& name : star.except) text.append(name).append(kFieldEnd);
  return text.append(kClose);
}

std::size_t macro_star_size(std::string_view text) {
  if (!text.starts_with(kOpen)) return 0;
  const std::size_t close = text.find(kClose);
  return close == std::string_view::npos ? 0 : close + kClose.size();
}

MacroStar read_macro_star(std::string_view marked) {
  marked.remove_prefix(kOpen.size());
  const auto next_field = [&marked] {
    const std::size_t end = marked.find(kFieldEnd);
    if (end == std::string_view::npos) return std::string();
    std::string field(marked.substr(0, end));
    marked.remove_prefix(end + kFieldEnd.size());
    return field;
  };
  MacroStar star;
  star.prefix = next_field();
  star.suffix = next_field();
  while (marked.contains(kFieldEnd)) star.except.push_back(next_field());
  return star;
}

std::string with_visible_stars(std::string_view text) {
  std::string result;
  for (std::size_t open = text.find(kOpen); open != std::string_view::npos; open = text.find(kOpen)) {
    const std::size_t size = macro_star_size(text.substr(open));
    if (size == 0) break;
    result.append(text.substr(0, open)).append(describe(read_macro_star(text.substr(open, size))));
    text.remove_prefix(open + size);
  }
  return result.append(text);
}

}  // namespace headwater::parser
