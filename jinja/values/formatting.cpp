#include "jinja/values/formatting.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "jinja/python/calendar.h"
#include "jinja/values/big_integer.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"
#include "jinja/values/print.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

bool take(std::string_view& text, char c) {
  if (!text.starts_with(c)) return false;
  text.remove_prefix(1);
  return true;
}

/// The `s`, `r` and `a` of both styles.
std::string converted(const Value& value, char conversion) {
  if (conversion == 's') return value.str();
  std::string repr = value.repr();
  if (conversion == 'r' || has_hole(repr)) return repr;
  if (conversion != 'a') fail(formatted("there is no conversion `{}`", conversion));
  return ascii_escaped(repr);
}

class PercentFormatter {
 public:
  PercentFormatter(std::string_view pattern, const Value& arguments)
      : rest_(pattern),
        arguments_(arguments),
        positional_(arguments.kind() == Value::Kind::kTuple ? std::span<const Value>(arguments.as_list())
                                                            : std::span(&arguments, 1)) {}

  std::string format() {
    std::string result;
    for (std::size_t mark = rest_.find('%'); mark != std::string_view::npos; mark = rest_.find('%')) {
      result += rest_.substr(0, mark);
      rest_.remove_prefix(mark + 1);
      result += take(rest_, '%') ? "%" : format_field();
      check_string_size(result.size());
    }
    // Python lets anything that has items go unused, in case it is meant as a mapping.
    const bool may_go_unused = is_mapping(arguments_) || arguments_.is_list() || arguments_.is_undefined() ||
                               arguments_.is_unknown();
    if (!positional_.empty() && !may_go_unused) fail("the format has fewer fields than there are values");
    return result += rest_;
  }

 private:
  Value next_argument() {
    if (arguments_.is_unknown()) return arguments_;
    if (positional_.empty()) fail("the format has more fields than there are values");
    return std::exchange(positional_, positional_.subspan(1)).front();
  }

  std::optional<Value> take_keyed_argument() {
    if (!take(rest_, '(')) return std::nullopt;
    const std::string_view key = rest_.substr(0, rest_.find(')'));
    rest_.remove_prefix(std::min(key.size() + 1, rest_.size()));
    if (!is_mapping(arguments_) && !arguments_.is_unknown()) fail("a format with names needs a mapping");
    if (contains(arguments_, key) == Value(false))
      fail(formatted("the format's name `{}` has no value", key));
    return get_item(arguments_, key);
  }

  std::size_t take_number(FormatSpec& spec) {
    if (!take(rest_, '*')) return take_width(rest_);
    const Value number = known(next_argument());
    if (!number.is_integral()) fail("`*` in a format needs an integer");
    if (number.as_int() < 0) spec.align = '<';
    const std::string digits = digits_of(number, 10);
    std::string_view text = digits;
    return take_width(text);
  }

  std::string format_field() {
    const std::optional<Value> keyed = take_keyed_argument();
    const std::string_view flags = rest_.substr(0, rest_.find_first_not_of("-+ #0"));
    rest_.remove_prefix(flags.size());
    FormatSpec spec{.align = flags.contains('-') ? '<' : '>', .alternate = flags.contains('#')};
    if (flags.contains('+') || flags.contains(' ')) spec.sign = flags.contains('+') ? '+' : ' ';
    spec.width = take_number(spec);
    if (take(rest_, '.')) spec.precision = take_number(spec);
    if (!rest_.empty() && std::string_view("hlL").contains(rest_.front())) rest_.remove_prefix(1);
    if (rest_.empty()) fail("the format ends in the middle of a field");
    const char type = rest_.front();
    if (!std::string_view("srac"
                          "diuoxX"
                          "eEfFgG")
             .contains(type))
      fail(formatted("`%{}` is not a format", rest_.substr(0, byte_offset(rest_, 1))),
           "a percent sign is written `%%`");
    rest_.remove_prefix(1);

    Value value = keyed ? *keyed : next_argument();
    if (type == 's' || type == 'r' || type == 'a') return format_value(converted(value, type), spec);
    if (value.is_unknown() || (type == 'c' && value.is_string())) return format_value(value, spec);
    if (!is_numeric(value)) fail(formatted("`%{}` needs a number, not `{}`", type, value.type_name()));
    spec.type = type == 'i' || type == 'u' ? 'd' : type;
    if (spec.type == 'd' && value.is_float()) value = integer_of(value.as_float());
    if (flags.contains('0') && spec.align != '<') {
      spec.align = '=';
      spec.fill = "0";
    }
    return format_value(value, spec);
  }

  std::string_view rest_;
  const Value& arguments_;
  std::span<const Value> positional_;
};

class BraceFormatter {
 public:
  BraceFormatter(std::span<const Value> positional, const Value& keywords)
      : positional_(positional), keywords_(keywords) {}

  std::string format(std::string_view rest, bool is_nested) {
    std::string result;
    for (std::size_t mark = rest.find_first_of("{}"); mark != std::string_view::npos;
         mark = rest.find_first_of("{}")) {
      const char brace = rest[mark];
      result += rest.substr(0, mark);
      rest.remove_prefix(mark + 1);
      if (take(rest, brace)) {
        result += brace;
        continue;
      }
      const std::size_t end = brace == '{' ? closing_brace(rest) : std::string_view::npos;
      if (end == std::string_view::npos)
        fail(formatted("the format has a lone `{}`", brace), formatted("a brace is written `{0}{0}`", brace));
      result += format_field(rest.substr(0, end), is_nested);
      check_string_size(result.size());
      rest.remove_prefix(end + 1);
    }
    return result += rest;
  }

 private:
  static std::size_t closing_brace(std::string_view text) {
    std::size_t depth = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
      if (text[index] == '{') ++depth;
      if (text[index] == '}' && depth-- == 0) return index;
    }
    return std::string_view::npos;
  }

  static std::string_view take_until(std::string_view& text, std::string_view stops) {
    const std::string_view taken = text.substr(0, text.find_first_of(stops));
    text.remove_prefix(taken.size());
    return taken;
  }

  static Value key_of(std::string_view text) {
    return std::ranges::all_of(text, is_digit) ? parse_integer(text).value_or(Value()) : Value(text);
  }

  Value argument(std::string_view name) {
    const Value key = name.empty() ? Value(next_position_++) : key_of(name);
    if (key.is_string()) {
      if (contains(keywords_, key) == Value(false))
        fail(formatted("the format's name `{}` has no value", name));
      return get_item(keywords_, key);
    }
    if (!key.is_int() || key.as_int() >= std::ssize(positional_))
      fail("the format has more fields than there are values");
    return positional_[static_cast<std::size_t>(key.as_int())];
  }

  std::string format_field(std::string_view field, bool is_nested) {
    Value value = argument(take_until(field, ".[!:"));
    while (field.starts_with('.') || field.starts_with('[')) {
      if (take(field, '.')) {
        value = get_attribute(value, Name(take_until(field, ".[!:")));
      } else {
        take(field, '[');
        value = get_item(value, key_of(take_until(field, "]")));
        take(field, ']');
      }
    }
    if (take(field, '!')) {
      const std::string_view conversion = take_until(field, ":");
      value = converted(value, conversion.size() == 1 ? conversion.front() : '?');
    }
    take(field, ':');
    if (is_nested && field.contains('{')) fail("the format's fields are nested too deeply");
    const std::string spec = format(field, true);
    if (spec.empty()) return value.str();
    known(spec);
    if (const auto text = format_if_temporal(value, spec)) return *text;
    return format_value(value, parse_format_spec(spec));
  }

  std::span<const Value> positional_;
  const Value& keywords_;
  std::size_t next_position_ = 0;
};

/// A hole in the pattern may stand for fields, so a mismatch with the values is no mistake.
template <typename Format>
Value format_pattern(std::string_view pattern, Format format) {
  const std::size_t hole = find_hole(pattern);
  if (hole == std::string_view::npos) return format();
  try {
    return format();
  } catch (const Error& error) {
    if (error.is_limit) throw;
    return Value::unknown(*hole_at(pattern.substr(hole)));
  }
}

}  // namespace

Value percent_format(std::string_view pattern, const Value& arguments) {
  return format_pattern(pattern, [&] { return PercentFormatter(pattern, arguments).format(); });
}

Value brace_format(std::string_view pattern, std::span<const Value> positional, const Value& keywords) {
  return format_pattern(pattern, [&] { return BraceFormatter(positional, keywords).format(pattern, false); });
}

}  // namespace headwater::jinja
