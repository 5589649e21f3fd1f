// The filters that break text into lines of a given width.

#include <algorithm>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "jinja/builtins/builtins.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"
#include "jinja/values/print.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

bool is_word_letter(char c) { return is_letter(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80; }

/// Whether a line may break after the hyphen at `at`: it needs two letters on each side.
bool joins_words(std::string_view text, std::size_t at) {
  const auto has_two_letters = [&](std::ptrdiff_t direction) {
    const auto character = [&](std::ptrdiff_t distance) {
      const auto index = static_cast<std::size_t>(static_cast<std::ptrdiff_t>(at) + direction * distance);
      return index < text.size() ? text[index] : ' ';
    };
    return is_word_letter(character(1)) && is_word_letter(character(character(2) == '-' ? 3 : 2));
  };
  return text[at] == '-' && has_two_letters(-1) && has_two_letters(1);
}

/// Fills lines greedily, as Python's `textwrap` does.
class Wrapper {
 public:
  Wrapper(std::size_t width, bool breaks_words, bool breaks_on_hyphens)
      : width_(width), breaks_words_(breaks_words), breaks_on_hyphens_(breaks_on_hyphens) {}

  std::vector<std::string> wrap(std::string_view text) const {
    std::vector<std::string_view> chunks = chunks_of(text);
    std::vector<std::string> lines;
    for (auto next = chunks.begin(); next != chunks.end();) {
      step();
      if (!lines.empty() && trim(*next).empty()) ++next;
      std::vector<std::string_view> line;
      std::size_t size = 0;
      for (; next != chunks.end() && byte_offset(*next, width_ - size) == next->size(); ++next)
        size += count_code_points(line.emplace_back(*next));
      if (next != chunks.end() && byte_offset(*next, width_) < next->size()) {
        if (breaks_words_) {
          line.push_back(take_head(*next, width_ - size));
        } else if (line.empty()) {
          line.push_back(*next++);
        }
      }
      if (!line.empty() && trim(line.back()).empty()) line.pop_back();
      if (!line.empty()) lines.emplace_back(line.front().data(), line.back().data() + line.back().size());
    }
    return lines;
  }

 private:
  /// Runs of white space, and words.
  std::vector<std::string_view> chunks_of(std::string_view text) const {
    std::vector<std::string_view> chunks;
    for (std::size_t begin = 0, end = 1; end <= text.size(); ++end) {
      if (end == text.size() || is_space(text[end]) != is_space(text[begin]) ||
          (breaks_on_hyphens_ && joins_words(text, end - 1))) {
        chunks.push_back(text.substr(begin, end - begin));
        begin = end;
      }
    }
    return chunks;
  }

  std::string_view take_head(std::string_view& word, std::size_t room) const {
    std::string_view head = word.substr(0, byte_offset(word, room));
    const std::size_t hyphen = breaks_on_hyphens_ ? head.rfind('-') : std::string_view::npos;
    if (hyphen != std::string_view::npos && head.find_first_not_of('-') < hyphen)
      head = head.substr(0, hyphen + 1);
    word.remove_prefix(head.size());
    return head;
  }

  std::size_t width_;
  bool breaks_words_;
  bool breaks_on_hyphens_;
};

Value wordwrap(const Call& call) {
  call.accept({"width", "break_long_words", "wrapstring", "break_on_hyphens"});
  if (!call.self.is_string()) fail(formatted("`wordwrap` needs a string, not `{}`", call.self.type_name()));
  const std::int64_t width = call.integer_or(0, "width", 79);
  if (width < 1) fail("the width of `wordwrap` must be at least 1");
  const Wrapper wrapper(static_cast<std::size_t>(width), call.flag_or(1, "break_long_words", true),
                        call.flag_or(3, "break_on_hyphens", true));
  const std::string_view separator = call.string_or(2, "wrapstring", "\n");
  std::vector<std::string> lines;
  for (const std::string_view paragraph : split_lines(call.self.as_string())) {
    const std::vector<std::string> wrapped = wrapper.wrap(paragraph);
    if (wrapped.empty()) lines.emplace_back();
    lines.insert(lines.end(), wrapped.begin(), wrapped.end());
    check_string_size(lines.size() * separator.size());
  }
  return join(lines, separator);
}

/// A copy whose dicts are in the order of their keys.
Value with_sorted_keys(const Value& value, std::size_t depth) {
  check_value_depth(depth);
  if (value.is_list_or_tuple()) {
    std::vector<Value> items;
    for (const Value& item : value.as_list()) items.push_back(with_sorted_keys(item, depth + 1));
    return value.is_list() ? Value::list(std::move(items)) : Value::tuple(std::move(items));
  }
  if (!value.is_dict()) return value;
  std::vector<Value> keys = iterate(value).as_list();
  std::vector<Value> order;
  order.reserve(keys.size());
  for (const Value& key : keys)
    order.push_back(Value::tuple({key.is_number() ? "int" : key.type_name(), key}));
  sort_by_keys(keys, order, false);
  Dict entries;
  for (const Value& key : keys) entries.set(key, with_sorted_keys(*value.as_dict().find(key), depth + 1));
  return Value::dict(std::move(entries));
}

/// Python's `pprint`: a container that does not fit its line gets a line for each item. `reserved` is the
/// room for the brackets that follow.
void pretty_print(std::string& text, const Value& value, std::size_t column, std::size_t reserved) {
  constexpr std::size_t kWidth = 80;
  const std::string flat = value.repr();
  const bool can_break = (value.is_list_or_tuple() || value.is_dict()) && value.truthy();
  if (!can_break || column + count_code_points(flat) + reserved <= kWidth) {
    text += flat;
    return;
  }
  const bool is_single = value.kind() == Value::Kind::kTuple && value.as_list().size() == 1;
  const std::string closing = flat.substr(flat.size() - (is_single ? 2 : 1));
  const Value items = iterate(value);
  text += flat.front();
  for (const Value& item : items.as_list()) {
    const bool is_last = &item == &items.as_list().back();
    const std::string key = value.is_dict() ? item.repr() + ": " : "";
    text += key;
    pretty_print(text, value.is_dict() ? *value.as_dict().find(item) : item,
                 column + 1 + count_code_points(key), is_last ? reserved + closing.size() : 1);
    text += is_last ? closing : ",\n" + std::string(column + 1, ' ');
    check_string_size(text.size());
  }
}

Value pprint(const Call& call) {
  if (const auto reason = call.self.unknown_within()) return Value::unknown(*reason);
  std::string text;
  pretty_print(text, with_sorted_keys(call.self, 0), 0, 0);
  return text;
}

}  // namespace

void add_wrapping_filters(BuiltinTable& table) {
  table.add(Needs::kText, {{"wordwrap", wordwrap}, {"pprint", pprint}});
}

}  // namespace headwater::jinja
