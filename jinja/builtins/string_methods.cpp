#include <algorithm>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "jinja/builtins/builtins.h"
#include "jinja/run/interpreter.h"
#include "jinja/values/formatting.h"
#include "jinja/values/print.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

std::string_view text_of(const Call& call) { return call.self.as_string(); }

std::size_t width_of(const Call& call) {
  const auto width = static_cast<std::size_t>(std::max<std::int64_t>(call.integer(0, "width"), 0));
  check_string_size(width);
  return width;
}

std::string_view fill_of(const Call& call) {
  const std::string_view fill = call.string_or(1, "fillchar", " ");
  if (count_code_points(fill) != 1) fail("the fill has to be one character");
  return fill;
}

std::string_view separator_of(const Call& call) {
  const std::string_view separator = call.string(0, "sep");
  if (separator.empty()) fail("the separator is empty");
  return separator;
}

/// Takes the word at one end off `text`, which has no white space at that end.
std::string_view take_word(std::string_view& text, bool from_right) {
  const std::string_view whole = text;
  for (std::string_view rest = text;
       !rest.empty() && !is_whitespace(from_right ? pop_back(rest) : pop_front(rest));)
    text = rest;
  return from_right ? whole.substr(text.size()) : whole.substr(0, whole.size() - text.size());
}

template <bool kFromRight>
Value split_text(const Call& call) {
  call.accept({"sep", "maxsplit"});
  std::int64_t splits = call.integer_or(1, "maxsplit", -1);
  std::string_view text = text_of(call);
  std::vector<Value> parts;
  if (call.get_or(0, "sep", Value::none()).is_none()) {
    while (text = kFromRight ? strip_right(text) : strip_left(text), !text.empty()) {
      parts.emplace_back(splits-- == 0 ? std::exchange(text, {}) : take_word(text, kFromRight));
      check_item_count(parts.size());
    }
  } else {
    const std::string_view separator = separator_of(call);
    while (splits-- != 0) {
      const std::size_t at = kFromRight ? text.rfind(separator) : text.find(separator);
      if (at == kNotFound) break;
      const std::string_view before = text.substr(0, at);
      const std::string_view after = text.substr(at + separator.size());
      parts.emplace_back(kFromRight ? after : before);
      text = kFromRight ? before : after;
      check_item_count(parts.size());
    }
    parts.emplace_back(text);
  }
  if (kFromRight) std::ranges::reverse(parts);
  return Value::list(std::move(parts));
}

template <bool kFromRight>
Value partition(const Call& call) {
  const std::string_view text = text_of(call);
  const std::string_view separator = separator_of(call);
  const std::size_t at = kFromRight ? text.rfind(separator) : text.find(separator);
  if (at == kNotFound) return kFromRight ? Value::tuple({"", "", text}) : Value::tuple({text, "", ""});
  return Value::tuple({text.substr(0, at), separator, text.substr(at + separator.size())});
}

Value lines(const Call& call) {
  const std::vector<std::string_view> parts = split_lines(text_of(call), call.flag_or(0, "keepends", false));
  check_item_count(parts.size());
  return Value::list({parts.begin(), parts.end()});
}

Value join_strings(const Call& call) {
  const Value items = known_items(call.get(0, "iterable"));
  for (const Value& item : items.as_list()) {
    if (!item.is_string() && !item.is_unknown())
      fail(formatted("`str.join` needs strings, not `{}`", item.type_name()),
           "the filter `join` takes any values");
  }
  return joined(call.renderer.interpreter(), items.as_list(), text_of(call));
}

/// Maps each character, knowing whether the one before it has a letter case.
template <typename Map>
std::string recased(std::string_view text, Map map) {
  spend_on_items(text.size());
  std::string result;
  bool follows_cased = false;
  for (std::string_view character : characters_of(text)) {
    result += map(character, follows_cased);
    const char32_t code = pop_front(character);
    follows_cased = is_uppercase(code) || is_lowercase(code);
  }
  return result;
}

Value title(const Call& call) {
  return recased(text_of(call), [](std::string_view character, bool follows_cased) {
    return follows_cased ? lowercased(character) : capitalized(character);
  });
}

Value swapcase(const Call& call) {
  return recased(text_of(call), [](std::string_view character, bool) {
    return is_all_in_case(character, true) ? lowercased(character) : uppercased(character);
  });
}

Value zfill(const Call& call) {
  const std::string_view text = text_of(call);
  const std::size_t sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  return std::string(text.substr(0, sign)) +
         padded(text.substr(sign), std::max(width_of(call), sign) - sign, '>', "0");
}

Value expandtabs(const Call& call) {
  const std::int64_t size = std::min<std::int64_t>(call.integer_or(0, "tabsize", 8), kMaxStringBytes + 1);
  std::string result;
  std::int64_t column = 0;
  for (const char c : text_of(call)) {
    if (c != '\t') {
      result += c;
      column = c == '\n' || c == '\r' ? 0 : column + (is_utf8_continuation(c) ? 0 : 1);
    } else if (size > 0) {
      result.append(static_cast<std::size_t>(size - std::exchange(column, 0) % size), ' ');
      check_string_size(result.size());
    }
  }
  return result;
}

Value maketrans(const Call& call) {
  const auto code_of = [](const Value& character) -> Value {
    std::string_view text = character.is_string() ? character.as_string() : "";
    return text.empty() ? character : Value(static_cast<std::uint32_t>(pop_front(text)));
  };
  Dict table;
  if (call.positional.size() == 1) {
    const Value entries = known(entries_of(call.positional.front()));
    for (const auto& [key, value] : entries.as_dict()) table.set(code_of(key), value);
    return Value::dict(std::move(table));
  }
  const std::vector<std::string_view> from = characters_of(call.string(0, "x"));
  const std::vector<std::string_view> to = characters_of(call.string(1, "y"));
  if (from.size() != to.size()) fail("the first two arguments of `maketrans` differ in length");
  for (std::size_t index = 0; index < from.size(); ++index)
    table.set(code_of(from[index]), code_of(to[index]));
  for (const std::string_view dropped : characters_of(call.string_or(2, "z", "")))
    table.set(code_of(dropped), Value::none());
  return Value::dict(std::move(table));
}

Value translate(const Call& call) {
  std::string result;
  for (std::string_view rest = text_of(call); !rest.empty();) {
    step();
    const char32_t character = pop_front(rest);
    const Value mapped = get_item(call.get(0, "table"), static_cast<std::uint32_t>(character));
    if (mapped.is_undefined() || mapped.is_int()) {
      append_character(result, mapped.is_int() ? static_cast<char32_t>(mapped.as_int()) : character);
    } else if (!mapped.is_none()) {
      append_str(result, mapped);
    }
  }
  return result;
}

Value format_method(const Call& call) {
  return brace_format(text_of(call), call.positional,
                      dict_of_arguments({{}, call.keyword_names, call.keyword_values}));
}

Value replace_method(const Call& call) {
  return replaced(text_of(call), call.string(0, "old"), call.string(1, "new"),
                  call.integer_or(2, "count", -1));
}

Value removeprefix(const Call& call) {
  const std::string_view prefix = call.string(0, "prefix");
  return text_of(call).substr(text_of(call).starts_with(prefix) ? prefix.size() : 0);
}

Value removesuffix(const Call& call) {
  const std::string_view text = text_of(call);
  const std::string_view suffix = call.string(0, "suffix");
  return text.substr(0, text.size() - (text.ends_with(suffix) ? suffix.size() : 0));
}

}  // namespace

Value stripped(const Call& call, const Value& text, bool left, bool right) {
  std::string_view part = text.as_string();
  if (call.get_or(0, "chars", Value::none()).is_none()) {
    if (left) part = strip_left(part);
    if (right) part = strip_right(part);
  } else {
    std::u32string unwanted;
    for (std::string_view rest = call.string(0, "chars"); !rest.empty();) unwanted += pop_front(rest);
    spend_on_bytes(unwanted.size() * part.size());
    step();
    for (std::string_view rest = part; left && !rest.empty() && unwanted.contains(pop_front(rest));)
      part = rest;
    for (std::string_view rest = part; right && !rest.empty() && unwanted.contains(pop_back(rest));)
      part = rest;
  }
  if (part.size() == text.as_string().size()) return text;
  const Interpreter& interpreter = call.renderer.interpreter();
  Output output = interpreter.new_output();
  if (!output.learns_from(text)) return Value(part).marked(text.marker());
  output.write_part(text, part, interpreter.place());
  return output.take_value();
}

Value joined(const Interpreter& interpreter, std::span<const Value> items, std::string_view separator) {
  spend_on_items(items.size());
  Output output = interpreter.new_output();
  // Plain text is best traced to where it is printed.
  if (std::ranges::none_of(items, [&](const Value& item) { return output.learns_from(item); }))
    output = Output(0);
  const Place place = interpreter.place();
  for (const Value& item : items) {
    if (&item != items.data()) output.write_text(separator, place);
    output.write(item, place);
  }
  return output.take_value();
}

std::string replaced(std::string_view text, std::string_view old, std::string_view replacement,
                     std::int64_t count) {
  std::string result;
  for (std::size_t at = text.find(old); at != kNotFound && count-- != 0; at = text.find(old)) {
    result.append(text.substr(0, at)).append(replacement);
    check_string_size(result.size());
    text.remove_prefix(at + old.size());
    if (!old.empty()) continue;
    if (text.empty()) break;
    const std::size_t size = byte_offset(text, 1);
    result += text.substr(0, size);
    text.remove_prefix(size);
  }
  return result += text;
}

std::string centered(std::string_view text, std::int64_t width, std::string_view fill) {
  const auto size = static_cast<std::int64_t>(count_code_points(text));
  if (width <= size) return std::string(text);
  check_string_size(static_cast<std::size_t>(width));
  // An odd margin leans left in an odd width, and right in an even one.
  const std::int64_t left = (width - size) / 2 + (width - size) % 2 * (width % 2);
  return padded(padded(text, static_cast<std::size_t>(size + left), '>', fill),
                static_cast<std::size_t>(width), '<', fill);
}

void add_string_methods(BuiltinTable& table) {
  table.add(Needs::kNothing, {{"format", format_method}});
  table.add(Needs::kValues,
            {{"lower", [](const Call& call) -> Value { return lowercased(text_of(call)); }},
             {"upper", [](const Call& call) -> Value { return uppercased(text_of(call)); }},
             {"casefold",
              [](const Call& call) -> Value {
                return replaced(lowercased(uppercased(text_of(call))), "ς", "σ", -1);
              }},
             {"capitalize", [](const Call& call) -> Value { return capitalized(text_of(call)); }},
             {"title", title},
             {"swapcase", swapcase},
             {"strip", [](const Call& call) { return stripped(call, call.self, true, true); }},
             {"lstrip", [](const Call& call) { return stripped(call, call.self, true, false); }},
             {"rstrip", [](const Call& call) { return stripped(call, call.self, false, true); }},
             {"removeprefix", removeprefix},
             {"removesuffix", removesuffix},
             {"replace", replace_method},
             {"join", join_strings},
             {"expandtabs", expandtabs},
             {"translate", translate},
             {"format_map",
              [](const Call& call) { return brace_format(text_of(call), {}, call.get(0, "mapping")); }}});
  table.add(
      Needs::kText,
      {{"split", split_text<false>},
       {"rsplit", split_text<true>},
       {"splitlines", lines},
       {"partition", partition<false>},
       {"rpartition", partition<true>},
       {"maketrans", maketrans},
       {"zfill", zfill},
       {"ljust",
        [](const Call& call) -> Value { return padded(text_of(call), width_of(call), '<', fill_of(call)); }},
       {"rjust",
        [](const Call& call) -> Value { return padded(text_of(call), width_of(call), '>', fill_of(call)); }},
       {"center", [](const Call& call) -> Value {
          return centered(text_of(call), call.integer(0, "width"), fill_of(call));
        }}});
}

}  // namespace headwater::jinja
