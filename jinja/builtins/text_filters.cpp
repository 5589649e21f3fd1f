#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "jinja/builtins/builtins.h"
#include "jinja/run/interpreter.h"
#include "jinja/values/formatting.h"
#include "jinja/values/print.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

template <std::string (*kMap)(std::string_view)>
Value mapped(const Call& call) {
  call.accept({});
  return Value(kMap(stringified(call.self).as_string()))
      .marked(call.self.marker() == Value::Marker::kMarkup ? Value::Marker::kMarkup : Value::Marker::kPlain);
}

/// Unlike `str.title`, it starts a word only after white space, a hyphen or an opening bracket.
std::string titled(std::string_view text) {
  spend_on_items(text.size());
  std::string result;
  bool starts_word = true;
  for (std::string_view character : characters_of(text)) {
    result += starts_word ? uppercased(character) : lowercased(character);
    const char32_t code = pop_front(character);
    starts_word = is_whitespace(code) || std::u32string_view(U"-({[<").contains(code);
  }
  return result;
}

Value to_string(const Call& call) {
  return call.self.is_string() ? call.self
                               : joined(call.renderer.interpreter(), std::span(&call.self, 1), {});
}

Value replace(const Call& call) {
  call.accept({"old", "new", "count"});
  const Value text = stringified(call.self);
  const Value old = stringified(call.get(0, "old"));
  const Value replacement = stringified(call.get(1, "new"));
  if (!text.as_string().contains(old.as_string())) return text.marked(Value::Marker::kPlain);
  return replaced(text.as_string(), old.as_string(), replacement.as_string(),
                  call.integer_or(2, "count", -1));
}

Value format(const Call& call) {
  if (call.self.is_unknown()) return call.self;
  if (!call.positional.empty() && !call.keyword_names.empty())
    fail("`format` takes either named arguments or unnamed ones, not both");
  return percent_format(call.self.str(), call.keyword_names.empty()
                                             ? Value::tuple({call.positional.begin(), call.positional.end()})
                                             : dict_of_arguments(call));
}

Value indent(const Call& call) {
  call.accept({"width", "first", "blank"});
  if (!call.self.is_string()) fail(formatted("`indent` needs a string, not `{}`", call.self.type_name()));
  const Value width = call.get_or(0, "width", 4);
  const std::string margin = (width.is_string() ? width : calculate(Arithmetic::kMultiply, " ", width)).str();
  const bool indents_blank = call.flag_or(2, "blank", false);
  const std::string_view text = call.self.as_string();
  std::vector<std::string_view> lines = split_lines(text);
  if (lines.empty() || lines.back().end() != text.end()) lines.push_back(text.substr(text.size()));

  const Interpreter& interpreter = call.renderer.interpreter();
  Output output = interpreter.new_output();
  if (!output.learns_from(call.self)) output = Output(0);
  const Place place = interpreter.place();
  if (call.flag_or(1, "first", false)) output.write_text(margin, place);
  for (const std::string_view& line : lines) {
    step();
    if (&line != lines.data()) {
      output.write_text("\n", place);
      if (indents_blank || !line.empty()) output.write_text(margin, place);
    }
    output.write_part(call.self, line, place);
  }
  return output.take_value();
}

Value truncate(const Call& call) {
  call.accept({"length", "killwords", "end", "leeway"});
  const std::int64_t length = call.integer_or(0, "length", 255);
  const std::string_view end = call.string_or(2, "end", "...");
  const auto end_size = static_cast<std::int64_t>(count_code_points(end));
  if (length < end_size)
    fail(formatted("the length of `truncate` must be at least {}, that of its ending", end_size));
  const Value size = known(length_of(call.self));
  if (size.as_int() - length <= call.integer_or(3, "leeway", 5)) return call.self;
  if (!call.self.is_string()) fail(formatted("`truncate` needs a string, not `{}`", call.self.type_name()));
  std::string_view text = call.self.as_string();
  text = text.substr(0, byte_offset(text, static_cast<std::size_t>(length - end_size)));
  if (!call.flag_or(1, "killwords", false)) text = text.substr(0, text.rfind(' '));
  return std::string(text).append(end);
}

Value wordcount(const Call& call) {
  const std::string text = call.self.str();
  std::size_t count = 0;
  bool is_in_word = false;
  for (std::string_view rest = text; !rest.empty();) {
    if (!std::exchange(is_in_word, is_word_character(pop_front(rest))) && is_in_word) ++count;
  }
  return count;
}

}  // namespace

void add_text_filters(BuiltinTable& table) {
  table.add(Needs::kNothing, {{"format", format}});
  table.add(Needs::kValues,
            {{"string", to_string},
             {"lower", mapped<lowercased>},
             {"upper", mapped<uppercased>},
             {"capitalize", mapped<capitalized>},
             {"title", mapped<titled>},
             {"trim", [](const Call& call) { return stripped(call, to_string(call), true, true); }},
             {"replace", replace},
             {"indent", indent}});
  table.add(Needs::kText, {{"truncate", truncate},
                           {"wordcount", wordcount},
                           {"center", [](const Call& call) -> Value {
                              return centered(call.self.str(), call.integer_or(0, "width", 80), " ");
                            }}});
}

}  // namespace headwater::jinja
