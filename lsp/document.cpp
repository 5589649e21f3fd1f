#include "lsp/document.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/text.h"

namespace headwater::lsp {
namespace {

std::size_t units_of_byte(char byte, Encoding encoding) {
  if (encoding == Encoding::kUtf8) return 1;
  if (is_utf8_continuation(byte)) return 0;
  return static_cast<unsigned char>(byte) >= 0xF0U ? 2 : 1;
}

std::size_t offset_of(std::string_view text, const Json& position, Encoding encoding) {
  std::size_t start = 0;
  for (std::size_t line = position_part(position, "line"); line > 0; --line) {
    start = text.find('\n', start);
    if (start++ == std::string_view::npos) return text.size();
  }
  std::string_view line = text.substr(start, text.find('\n', start) - start);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return start + bytes_of_units(line, position_part(position, "character"), encoding);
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

void Document::apply(const Json& change, Encoding encoding) {
  const auto& inserted = change.at("text").get_ref<const std::string&>();
  const auto range = change.find("range");
  if (range == change.end() || range->is_null()) {
    text = inserted;
    return;
  }
  const std::size_t begin = offset_of(text, range->at("start"), encoding);
  text.replace(begin, std::max(begin, offset_of(text, range->at("end"), encoding)) - begin, inserted);
}

std::size_t position_part(const Json& position, const char* key) {
  const Json& part = position.at(key);
  if (!part.is_number_unsigned())
    throw RequestError{ErrorCode::kInvalidParams,
                       formatted("a position's `{}` must be a whole number from 0", key)};
  return part.get<std::size_t>();
}

}  // namespace headwater::lsp
