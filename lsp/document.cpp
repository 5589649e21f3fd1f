#include "lsp/document.h"

#include <algorithm>

#include "base/text.h"

namespace headwater::lsp {
namespace {

std::size_t units_of_byte(char byte, Encoding encoding) {
  if (encoding == Encoding::kUtf8) return 1;
  if (is_utf8_continuation(byte)) return 0;
  return static_cast<unsigned char>(byte) >= 0xF0U ? 2 : 1;
}

std::size_t offset_of(std::string_view text, protocol::Position position, Encoding encoding) {
  std::size_t start = 0;
  for (std::size_t line = position.line; line > 0; --line) {
    start = text.find_first_of("\r\n", start);
    if (start == std::string_view::npos) return text.size();
    start += text.substr(start).starts_with("\r\n") ? 2 : 1;
  }
  const std::string_view line = text.substr(start, text.find_first_of("\r\n", start) - start);
  return start + bytes_of_units(line, position.character, encoding);
}

}  // namespace

std::size_t count_units(std::string_view text, Encoding encoding) {
  std::size_t units = 0;
  for (const char byte : text) units += units_of_byte(byte, encoding);
  return units;
}

std::size_t bytes_of_units(std::string_view line, std::size_t units, Encoding encoding) {
  std::size_t bytes = 0;
  for (std::size_t seen = 0; bytes < line.size() && (seen < units || is_utf8_continuation(line[bytes]));
       ++bytes)
    seen += units_of_byte(line[bytes], encoding);
  return bytes;
}

void Document::apply(const protocol::TextDocumentContentChangeEvent& change, Encoding encoding) {
  const std::size_t begin = change.range ? offset_of(text, change.range->start, encoding) : 0;
  const std::size_t end = change.range ? offset_of(text, change.range->end, encoding) : text.size();
  text.replace(begin, std::max(begin, end) - begin, change.text);
}

}  // namespace headwater::lsp
