#include "base/json_writer.h"

#include <algorithm>
#include <iterator>
#include <ostream>

#include <utf8/checked.h>

#include "base/format.h"
#include "base/unknown.h"

namespace headwater {
namespace {

constexpr std::size_t kFlushBytes = std::size_t{64} << 10U;

constexpr bool is_plain(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<'; }

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  buffer_ += depth_ <= spread_depth_ ? ": " : ":";
  follows_key_ = true;
  return *this;
}

void JsonWriter::string(std::string_view text) {
  begin_value();
  buffer_ += '"';
  if (std::ranges::all_of(text, [](char c) { return is_plain(c); })) {
    buffer_ += text;
  } else {
    append_escaped(utf8::replace_invalid(with_visible_holes(text)));
  }
  buffer_ += '"';
}

void JsonWriter::string_or_null(std::string_view text) { text.empty() ? null() : string(text); }

void JsonWriter::number(std::size_t value) {
  begin_value();
  buffer_ += std::to_string(value);
}

void JsonWriter::boolean(bool value) {
  begin_value();
  buffer_ += value ? "true" : "false";
}

void JsonWriter::null() {
  begin_value();
  buffer_ += "null";
}

void JsonWriter::optional_member(std::string_view name, std::string_view text) {
  if (!text.empty()) key(name).string(text);
}

void JsonWriter::open(char bracket) {
  begin_value();
  buffer_ += bracket;
  ++depth_;
  is_first_ = true;
}

void JsonWriter::close(char bracket) {
  const bool is_spread = depth_-- <= spread_depth_;
  if (is_spread && !is_first_) break_line();
  buffer_ += bracket;
  is_first_ = false;
  if (depth_ == 0) buffer_ += '\n';
  if (depth_ == 0 || buffer_.size() >= kFlushBytes) {
    out_ << buffer_;
    buffer_.clear();
  }
}

void JsonWriter::begin_value() {
  if (follows_key_) {
    follows_key_ = false;
    return;
  }
  if (!is_first_) buffer_ += ',';
  if (depth_ > 0 && depth_ <= spread_depth_) break_line();
  is_first_ = false;
}

void JsonWriter::break_line() { buffer_.append(1, '\n').append(2 * depth_, ' '); }

void JsonWriter::append_escaped(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    // In an HTML script element, only `</script` and `<!--` mean anything.
    const bool opens_markup = c == '<' && i + 1 < text.size() && (text[i + 1] == '/' || text[i + 1] == '!');
    if (c == '"' || c == '\\') {
      buffer_.append({'\\', c});
    } else if (c == '\n') {
      buffer_ += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ' || opens_markup) {
      buffer_ += formatted("\\u{:04x}", static_cast<int>(c));
    } else {
      buffer_ += c;
    }
  }
}

}  // namespace headwater
