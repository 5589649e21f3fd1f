// The methods that ask a question about a string.

#include <algorithm>
#include <optional>

#include "base/format.h"
#include "base/text.h"
#include "jinja/builtins/builtins.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

/// The part of the receiver between the arguments `start` and `end`. Nothing if they cross.
std::optional<std::string_view> searched_part(const Call& call) {
  const std::string_view text = call.self.as_string();
  if (call.positional.size() < 2) return text;
  const auto size = static_cast<std::int64_t>(count_code_points(known(call.self).as_string()));
  const auto from_start = [&](std::int64_t bound) {
    return bound < 0 ? std::max<std::int64_t>(bound + size, 0) : bound;
  };
  const std::int64_t start = from_start(call.integer_or(1, "start", 0));
  const std::int64_t end = std::min(from_start(call.integer_or(2, "end", size)), size);
  if (start > end) return std::nullopt;
  return text.substr(0, byte_offset(text, static_cast<std::size_t>(end)))
      .substr(byte_offset(text, static_cast<std::size_t>(start)));
}

template <bool kFromRight>
Value find(const Call& call) {
  const std::optional<std::string_view> part = searched_part(call);
  const std::string_view wanted = call.string(0, "sub");
  const std::size_t at = !part ? kNotFound : kFromRight ? part->rfind(wanted) : part->find(wanted);
  if (at == kNotFound) return -1;
  return count_code_points({call.self.as_string().begin(), part->substr(at).begin()});
}

template <bool kFromRight>
Value index(const Call& call) {
  Value position = find<kFromRight>(call);
  if (position.as_int() < 0) fail(formatted("the string does not hold `{}`", call.string(0, "sub")));
  return position;
}

Value count(const Call& call) {
  const std::optional<std::string_view> part = searched_part(call);
  const std::string_view wanted = call.string(0, "sub");
  if (!part) return 0;
  if (wanted.empty()) return count_code_points(*part) + 1;
  std::size_t found = 0;
  for (std::size_t at = part->find(wanted); at != kNotFound; at = part->find(wanted, at + wanted.size()))
    ++found;
  return found;
}

/// The text before the first hole, or after the last.
std::string_view known_end(std::string_view text, bool at_start) {
  if (at_start) return text.substr(0, find_hole(text));
  for (std::size_t hole = find_hole(text); hole != kNotFound; hole = find_hole(text))
    text.remove_prefix(hole + kHoleBytes);
  return text;
}

template <bool kAtStart>
Value has_affix(const Call& call) {
  const Value& given = call.get(0, kAtStart ? "prefix" : "suffix");
  const std::optional<std::string_view> part = searched_part(call);
  const std::string_view text = known_end(part.value_or(""), kAtStart);
  const auto ends_in = [](std::string_view whole, std::string_view end) {
    return kAtStart ? whole.starts_with(end) : whole.ends_with(end);
  };
  Value answer = false;
  for (const Value& affix :
       given.kind() == Value::Kind::kTuple ? std::span<const Value>(given.as_list()) : std::span(&given, 1)) {
    if (!known(affix).is_string())
      fail(formatted("`{}` needs a string or a tuple of strings, not `{}`",
                     kAtStart ? "startswith" : "endswith", affix.type_name()));
    if (part && ends_in(text, affix.as_string())) return true;
    if (const auto reason = call.self.unknown_reason(); reason && ends_in(affix.as_string(), text))
      answer = Value::unknown(*reason);
  }
  return answer;
}

bool consists_of(std::string_view text, bool (*belongs)(char32_t)) {
  spend_on_items(text.size());
  while (!text.empty()) {
    if (!belongs(pop_front(text))) return false;
  }
  return true;
}

template <bool (*kBelongs)(char32_t)>
Value is_all(const Call& call) {
  return !call.self.as_string().empty() && consists_of(call.self.as_string(), kBelongs);
}

bool is_digit_character(char32_t character) {
  return is_decimal(character) || std::u32string_view(U"⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉").contains(character);
}

Value is_title(const Call& call) {
  bool has_cased = false;
  bool follows_cased = false;
  for (std::string_view rest = call.self.as_string(); !rest.empty();) {
    const char32_t character = pop_front(rest);
    if (follows_cased ? is_uppercase(character) : is_lowercase(character)) return false;
    follows_cased = is_uppercase(character) || is_lowercase(character);
    has_cased |= follows_cased;
  }
  return has_cased;
}

Value is_identifier(const Call& call) {
  std::string_view text = call.self.as_string();
  return !text.empty() && consists_of(text, is_word_character) && !is_numeric(pop_front(text));
}

}  // namespace

bool is_all_in_case(std::string_view text, bool upper) {
  bool has_cased = false;
  while (!text.empty()) {
    const char32_t character = pop_front(text);
    if (upper ? is_lowercase(character) : is_uppercase(character)) return false;
    has_cased |= upper ? is_uppercase(character) : is_lowercase(character);
  }
  return has_cased;
}

void add_string_predicates(BuiltinTable& table) {
  table.add(Needs::kValues, {{"startswith", has_affix<true>}, {"endswith", has_affix<false>}});
  table.add(
      Needs::kText,
      {{"find", find<false>},
       {"rfind", find<true>},
       {"index", index<false>},
       {"rindex", index<true>},
       {"count", count},
       {"isalpha", is_all<is_alphabetic>},
       {"isalnum", is_all<is_alphanumeric>},
       {"isdecimal", is_all<is_decimal>},
       {"isdigit", is_all<is_digit_character>},
       {"isnumeric", is_all<is_numeric>},
       {"isspace", is_all<is_whitespace>},
       {"istitle", is_title},
       {"isidentifier", is_identifier},
       {"isascii", [](const Call& call) -> Value { return is_ascii(call.self.as_string()); }},
       {"isprintable",
        [](const Call& call) -> Value { return consists_of(call.self.as_string(), is_printable); }},
       {"islower", [](const Call& call) -> Value { return is_all_in_case(call.self.as_string(), false); }},
       {"isupper", [](const Call& call) -> Value { return is_all_in_case(call.self.as_string(), true); }}});
}

}  // namespace headwater::jinja
