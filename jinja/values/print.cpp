#include "jinja/values/print.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/format.h"
#include "jinja/macro_file.h"
#include "jinja/object.h"
#include "jinja/values/budget.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

class ReprPrinter {
 public:
  explicit ReprPrinter(std::string& text) : text_(text) {}

  void print(const Value& value) {
    using enum Value::Kind;
    switch (value.kind()) {
      case kUndefined: text_ += "Undefined"; break;
      case kNone: text_ += "None"; break;
      case kBool: text_ += value.as_bool() ? "True" : "False"; break;
      case kInt: text_ += std::to_string(value.as_int()); break;
      case kFloat: text_ += float_repr(value.as_float()); break;
      case kUnknown: text_ += hole_text(*value.unknown_reason()); break;
      case kMacro: text_ += formatted("<Macro '{}'>", value.as_macro().name().text()); break;
      case kString: print_string(value); break;
      case kList: print_container(value, '[', ']'); break;
      case kTuple: print_container(value, '(', ')'); break;
      case kDict: print_container(value, '{', '}'); break;
      case kSet: value.truthy() ? print_container(value, '{', '}') : void(text_ += "set()"); break;
      case kObject: print_object(value.as_object()); break;
    }
    check_string_size(text_.size());
  }

 private:
  void print_string(const Value& value) {
    const std::string quoted = string_repr(value.as_string());
    text_ += value.marker() == Value::Marker::kMarkup ? "Markup(" + quoted + ")" : quoted;
  }

  /// An object prints its members with printers of their own, and may be among them.
  void print_object(const Object& object) {
    thread_local std::size_t depth = 0;
    struct Level {
      Level() { ++depth; }
      ~Level() { --depth; }
    } const level;
    check_value_depth(depth * (open_.size() + 1));
    text_ += object.repr();
  }

  void print_container(const Value& value, char opening, char closing) {
    check_value_depth(open_.size());
    text_ += opening;
    if (std::ranges::any_of(open_, [&](const Value* outer) { return outer->is_same(value); })) {
      text_ += "...";
    } else {
      open_.push_back(&value);
      print_members(value);
      open_.pop_back();
    }
    text_ += closing;
  }

  void print_members(const Value& value) {
    std::string_view separator;
    if (value.is_list_or_tuple()) {
      for (const Value& item : value.as_list()) {
        text_ += std::exchange(separator, ", ");
        print(item);
      }
      if (!value.is_list() && value.as_list().size() == 1) text_ += ',';
      return;
    }
    for (const Dict::Entry& entry : value.as_dict()) {
      text_ += std::exchange(separator, ", ");
      print(entry.key);
      if (value.is_set()) continue;
      text_ += ": ";
      print(entry.value);
    }
  }

  std::string& text_;
  std::vector<const Value*> open_;
};

}  // namespace

void append_str(std::string& text, const Value& value) {
  if (value.is_string()) {
    text += value.as_string();
  } else if (value.is_object()) {
    text += value.as_object().str();
  } else if (!value.is_undefined()) {
    ReprPrinter(text).print(value);
  }
  check_string_size(text.size());
}

std::string Value::str() const {
  std::string text;
  append_str(text, *this);
  return text;
}

std::string Value::repr() const {
  std::string text;
  ReprPrinter(text).print(*this);
  return text;
}

Value stringified(const Value& value) { return value.is_string() ? value : Value(value.str()); }

std::string float_repr(double number) {
  if (std::isnan(number)) return "nan";
  if (std::isinf(number)) return number < 0 ? "-inf" : "inf";
  const double size = std::abs(number);
  const bool is_plain = size == 0 || (size >= 1e-4 && size < 1e16);
  std::array<char, 32> buffer{};
  const auto written = std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                                     is_plain ? std::chars_format::fixed : std::chars_format::scientific);
  std::string text(buffer.data(), written.ptr);
  if (is_plain && !text.contains('.')) text += ".0";
  return text;
}

std::string character_escape(char32_t character) {
  const auto code = static_cast<std::uint32_t>(character);
  if (code <= 0xFF) return formatted("\\x{:02x}", code);
  return code <= 0xFFFF ? formatted("\\u{:04x}", code) : formatted("\\U{:08x}", code);
}

std::string ascii_escaped(std::string_view text) {
  std::string ascii;
  while (!text.empty()) {
    const char32_t character = pop_front(text);
    ascii += character < 0x80 ? std::string(1, static_cast<char>(character)) : character_escape(character);
  }
  return ascii;
}

std::string string_repr(std::string_view text) {
  const char quote = text.contains('\'') && !text.contains('"') ? '"' : '\'';
  std::string result(1, quote);
  const auto is_plain = [quote](char c) { return c >= ' ' && c <= '~' && c != '\\' && c != quote; };
  if (std::ranges::all_of(text, is_plain)) return result.append(text) += quote;
  while (!text.empty()) {
    const bool is_hole = hole_at(text).has_value();
    const char32_t character = pop_front(text);
    if (character == '\\' || character == static_cast<char32_t>(quote)) {
      result += {'\\', static_cast<char>(character)};
    } else if (character == '\n') {
      result += "\\n";
    } else if (character == '\r') {
      result += "\\r";
    } else if (character == '\t') {
      result += "\\t";
    } else if (is_hole || is_printable(character)) {
      append_character(result, character);
    } else {
      result += character_escape(character);
    }
  }
  return result += quote;
}

std::string html_escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    switch (c) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&#34;"; break;
      case '\'': result += "&#39;"; break;
      default: result += c;
    }
  }
  check_string_size(result.size());
  return result;
}

Value markup_of(const Value& value) {
  if (value.marker() == Value::Marker::kMarkup) return value;
  return Value(html_escaped(value.str())).marked(Value::Marker::kMarkup);
}

}  // namespace headwater::jinja
