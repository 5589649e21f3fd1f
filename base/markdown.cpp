#include "base/markdown.h"

#include "base/format.h"

namespace headwater {
namespace {

std::string fence_for(std::string_view text, std::size_t shortest) {
  std::string fence(shortest, '`');
  while (text.contains(fence)) fence += '`';
  return fence;
}

}  // namespace

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool starts_line = escaped.empty() || escaped.ends_with('\n');
    if (std::string_view("\\`*_[]<>&|~").contains(c) || (starts_line && std::string_view("#+-=").contains(c)))
      escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string markdown_code(std::string_view text) {
  return formatted("{0}{1}{2}{1}{0}", fence_for(text, 1), text.contains('`') ? " " : "", text);
}

std::string markdown_block(std::string_view language, std::string_view text) {
  return formatted("{0}{1}\n{2}\n{0}", fence_for(text, 3), language, text);
}

}  // namespace headwater
