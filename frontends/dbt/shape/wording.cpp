#include "frontends/dbt/shape/wording.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"

namespace headwater::dbt::shape {
namespace {

constexpr std::size_t kMostListedWords = 12;

std::string alternatives(std::vector<std::string> pieces) {
  if (pieces.size() < 2) return join(pieces, "");
  const std::string last = std::move(pieces.back());
  pieces.pop_back();
  return formatted("{} or {}", join(pieces, ", "), last);
}

/// Without what does not tell two keys apart for a reader: letter case, separators, and the `+` of
/// `dbt_project.yml`.
std::string letters_of(std::string_view key) {
  std::string letters = to_lower(key);
  std::erase_if(letters, [](char c) { return c == '_' || c == '-' || c == ' ' || c == '+'; });
  return letters;
}

/// One letter is added, dropped or replaced, or two are swapped. Short words are too often words of their own
/// for a replaced letter to count.
bool is_slip(std::string_view written, std::string_view key) {
  const std::size_t length = std::max(written.size(), key.size());
  const auto common = [](auto&& left, auto&& right) {
    return static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
  };
  const std::size_t start = common(written, key);
  written.remove_prefix(start);
  key.remove_prefix(start);
  const std::size_t end = common(std::views::reverse(written), std::views::reverse(key));
  written.remove_suffix(end);
  key.remove_suffix(end);
  if (written.size() + key.size() <= 1) return length >= 4;
  if (written.size() != key.size()) return false;
  if (key.size() == 1) return length >= 6;
  return key.size() == 2 && written[0] == key[1] && written[1] == key[0];
}

}  // namespace

std::string_view describe(Kind kind) {
  switch (kind) {
    case Kind::kNull: return "null";
    case Kind::kBool: return "true or false";
    case Kind::kInteger: return "a whole number";
    case Kind::kFloat: return "a number";
    case Kind::kText: return "text";
    case Kind::kList: return "a list";
    case Kind::kMap: break;
  }
  return "a mapping";
}

std::string describe(const Shape& shape) {
  using enum Kind;
  if (shape.kinds.has(kFloat) && shape.kinds.has(kBool)) return std::string(describe(kFloat));
  Kinds kinds = shape.kinds;
  if (shape.limits_text()) kinds.add(kText);
  if (shape.items != nullptr) kinds.add(kList);
  if (!shape.records.empty()) kinds.add(kMap);
  std::vector<std::string> pieces;
  for (const Kind kind : {kText, kinds.has(kFloat) ? kFloat : kInteger, kList, kMap, kBool}) {
    if (kinds.has(kind)) pieces.emplace_back(describe(kind));
  }
  return alternatives(std::move(pieces));
}

std::string help_for_text(const Shape& shape, std::string_view text) {
  SpellingSuggester suggester(text);
  for (const std::string_view word : shape.words) suggester.offer(word);
  if (!suggester.best().empty()) return suggester.help();
  std::vector<std::string> pieces;
  if (shape.words.size() <= kMostListedWords) {
    for (const std::string_view word : shape.words) pieces.push_back(formatted("`{}`", word));
  }
  for (const Format* const format : shape.formats) {
    if (!format->description.empty()) pieces.emplace_back(format->description);
  }
  if (shape.kinds.has(Kind::kFloat)) pieces.emplace_back(describe(Kind::kFloat));
  if (shape.kinds.has(Kind::kList) || shape.items != nullptr) pieces.emplace_back(describe(Kind::kList));
  return pieces.empty() ? "" : "it takes " + alternatives(std::move(pieces));
}

std::string help_for_kind(const Shape& shape, Kind kind, std::string_view text) {
  const bool takes_list = shape.items != nullptr || shape.kinds.has(Kind::kList);
  if (kind == Kind::kNull) return formatted("give it {}, or remove it", describe(shape));
  if (kind == Kind::kMap && takes_list) return "start each item with `- `";
  if (kind == Kind::kMap || kind == Kind::kList) return "";
  if (kind != Kind::kText && !shape.words.empty()) return help_for_text(shape, text);
  if (kind != Kind::kText && (shape.kinds.has(Kind::kText) || shape.limits_text()))
    return formatted("put quotes around `{}`", text);
  if (kind == Kind::kText && shape.kinds.has(Kind::kBool))
    return "write it without quotes; in YAML, end a template with `| as_bool`";
  if (kind == Kind::kText && shape.kinds.has(Kind::kInteger))
    return "write a number without quotes; in YAML, end a template with `| as_number`";
  return takes_list ? "put it between `[` and `]`" : "";
}

std::string_view likely_key(const Record& record, std::string_view written) {
  for (const auto& [slip, meant] : record.slips) {
    if (slip == written) return meant;
  }
  const std::string letters = letters_of(written);
  SpellingSuggester suggester(written);
  for (const Field& field : record.fields) {
    if (field.shape->is_nothing) continue;
    if (record.others == Record::Others::kClosed) {
      suggester.offer(field.key);
    } else if (std::max(field.key.size(), written.size()) <= std::min(field.key.size(), written.size()) + 2 &&
               is_slip(letters, letters_of(field.key))) {
      return field.key;
    }
  }
  return suggester.best().empty() ? std::string_view() : record.find(suggester.best())->key;
}

}  // namespace headwater::dbt::shape
