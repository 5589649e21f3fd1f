#include "frontends/dbt/scripts/column_changes.h"

#include <algorithm>
#include <array>
#include <span>

#include <functional>
#include <vector>
#include "base/words.h"

namespace headwater::dbt {
namespace {

using Words = std::span<const std::string_view>;

/// How many words a table's name may take, with `if exists` and the Jinja that prints it.
constexpr std::size_t kLongestName = 16;

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::uint32_t at = 0; at < text.size(); ++at) {
    if (!is_word_character(text[at])) continue;
    const Span word = word_at(text, at);
    words.push_back(word.in(text));
    at = word.end;
  }
  return words;
}

bool starts_with(Words words, std::string_view phrase) {
  const std::vector<std::string_view> wanted = split_words(phrase);
  return words.size() >= wanted.size() &&
         std::ranges::equal(words.first(wanted.size()), wanted, equals_ignoring_case);
}

/// `phrases` are separated by commas.
bool starts_with_any(Words words, std::string_view phrases) {
  return std::ranges::any_of(split(phrases, ','),
                             [&](std::string_view phrase) { return starts_with(words, phrase); });
}

/// What ADD, DROP and RENAME may be about, besides a column.
bool names_other_part(Words words) {
  return starts_with_any(words,
                         "constraint, primary key, unique, foreign key, check, exclude, index, partition, "
                         "if not exists partition, if exists partition, if exists constraint, feature, "
                         "clustering key, row access, row filter, all row, search optimization, data metric, "
                         "aggregation policy, join policy, storage lifecycle, search index");
}

/// `words` follow an ALTER. The first action decides, so that the words of a later comment do not.
bool starts_by_changing_columns(Words words) {
  if (words.size() < 2 || !(starts_with_any(words, "table, view") || starts_with(words.subspan(1), "table")))
    return false;
  for (std::size_t at = 2; at < std::min(words.size(), kLongestName); ++at) {
    const Words rest = words.subspan(at);
    if (starts_with_any(rest, "swap with, replace columns")) return true;
    if (starts_with_any(rest, "add, drop, rename")) return !names_other_part(rest.subspan(1));
    if (starts_with_any(rest, "set, unset, alter, modify, change, cluster by, comment, owner to, execute"))
      return false;
  }
  return false;
}

}  // namespace

bool alters_columns(std::string_view statement) {
  const std::vector<std::string_view> words = words_of(statement);
  return starts_with(words, "alter") && starts_by_changing_columns(Words(words).subspan(1));
}

bool may_alter_columns(std::string_view text) {
  const std::vector<std::string_view> words = words_of(text);
  for (std::size_t at = 0; at + 1 < words.size(); ++at) {
    const std::string_view word = words[at];
    const Words rest = Words(words).subspan(at + 1);
    const auto is = std::bind_front(equals_ignoring_case, word);
    if (is("alter") && starts_by_changing_columns(rest)) return true;
    if ((is("add") || is("drop") || is("rename")) && starts_with_any(rest, "column, columns")) return true;
  }
  return false;
}

bool may_change_columns(std::string_view text) {
  return may_alter_columns(text) || std::ranges::any_of(find_word(text, "replace"), [&](Span word) {
           constexpr std::size_t kLongestKind = 40;
           return starts_with_any(words_of(text.substr(word.end, kLongestKind)),
                                  "table, view, transient table, secure view");
         });
}

bool calls_column_change(std::string_view source) {
  static constexpr auto kCalls = std::to_array<std::string_view>(
      {"alter_relation_add_remove_columns(", "alter_table_add_columns(", "alter_column_type("});
  return source.contains("alter_") &&
         std::ranges::any_of(kCalls, [&](std::string_view call) { return source.contains(call); });
}

}  // namespace headwater::dbt
