#include "cli/review/wording.h"

#include <algorithm>
#include <utility>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "lineage/naming.h"

namespace headwater::cli {
namespace {

constexpr std::size_t kLongestQuote = 140;
/// How many words are kept on each side of the part that differs.
constexpr std::size_t kContextWords = 4;

std::string words_from(std::span<const std::string_view> words, std::size_t skipped_before,
                       std::size_t skipped_after) {
  const auto kept = words.subspan(skipped_before, words.size() - skipped_before - skipped_after);
  const std::string text =
      excerpt(join(std::vector<std::string>(kept.begin(), kept.end()), " "), kLongestQuote);
  return formatted("{}{}{}", skipped_before > 0 ? "... " : "", text,
                   skipped_after > 0 && !text.ends_with("...") ? " ..." : "");
}

/// Two long texts mostly differ in one place, which cutting off their ends would lose.
std::pair<std::string, std::string> where_they_differ(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_words = split_words(before);
  const std::vector<std::string_view> words = split_words(after);
  if (std::max(before.size(), after.size()) <= kLongestQuote / 2)
    return {words_from(old_words, 0, 0), words_from(words, 0, 0)};
  const std::size_t shortest = std::min(old_words.size(), words.size());
  const auto start =
      static_cast<std::size_t>(std::ranges::mismatch(old_words, words).in1 - old_words.begin());
  std::size_t end = 0;
  while (start + end < shortest && old_words[old_words.size() - 1 - end] == words[words.size() - 1 - end])
    ++end;
  const auto beyond_context = [](std::size_t count) {
    return count > kContextWords + 2 ? count - kContextWords : 0;
  };
  return {words_from(old_words, beyond_context(start), beyond_context(end)),
          words_from(words, beyond_context(start), beyond_context(end))};
}

}  // namespace

Wording::Wording(const lineage::Diff& diff, Markup markup)
    : versions_(diff.versions()), markup_(markup), followers_(diff.changes().size()) {
  if (!diff.changes().empty()) head_names_ = lineage::short_names(versions_.head.graph);
  for (const lineage::Change& change : diff.changes()) {
    if (change.cause) followers_[*change.cause].push_back(&change);
  }
}

std::string Wording::bare_name(const lineage::Version& version, lineage::ColumnId id) const {
  const bool is_base = &version == &versions_.base;
  if (is_base && base_names_.empty()) base_names_ = lineage::short_names(version.graph);
  const std::string& relation = (is_base ? base_names_ : head_names_)[id.node];
  return id.is_whole() ? relation : formatted("{}.{}", relation, version.graph.column(id).name.text());
}

std::string Wording::name(const lineage::Version& version, lineage::ColumnId id) const {
  return markup_.code(bare_name(version, id));
}

std::string Wording::owner(const lineage::Change& change) const {
  if (change.subject) {
    const lineage::RelationKind kind = versions_.of(change).graph.relation(change.subject->node).kind;
    const std::string own = name(versions_.of(change), {change.subject->node});
    if (kind == lineage::RelationKind::kSemanticModel) return "semantic model " + own;
    return kind == lineage::RelationKind::kMetric ? "metric " + own : own;
  }
  const std::string_view id = change.id.text();
  const std::size_t dot = id.find('.');
  return formatted("{} {}", id.substr(0, dot), markup_.code(id.substr(dot + 1)));
}

std::string Wording::subject(const lineage::Change& change) const {
  return change.is_of_column() ? name(versions_.of(change), *change.subject) : owner(change);
}

std::string Wording::types(const lineage::Change& change) const {
  if (change.kind != lineage::ChangeKind::kRetyped) return "";
  const auto [before, after] =
      where_they_differ(change.type_before, versions_.head.graph.column(*change.subject).type_name());
  return formatted("{} to {}", markup_.code(before), markup_.code(after));
}

std::string Wording::difference(const lineage::Difference& difference) const {
  const auto& [what, before, after, where] = difference;
  const auto heading = [&](std::string_view verb) {
    return markup_.prose(formatted("{}{}{}{}", what, verb, where.empty() ? "" : " ", where));
  };
  if (!before || !after) {
    const std::string text = before.value_or(after.value_or(""));
    const std::string start = heading(before ? " removed" : " added");
    return text.empty() ? start : formatted("{}: {}", start, markup_.code(excerpt(text, kLongestQuote)));
  }
  if (*before == *after) {
    return before->empty() ? heading(" changed")
                           : formatted("{}: {}", heading(" has other code behind it"),
                                       markup_.code(excerpt(*before, kLongestQuote)));
  }
  const auto [old_part, part] = where_they_differ(*before, *after);
  const auto shown = [&](const std::string& text) { return text.empty() ? "nothing" : markup_.code(text); };
  return formatted("{}: {} → {}", heading(""), shown(old_part), shown(part));
}

std::string first_few(std::vector<std::string> names, std::size_t most) {
  if (names.size() <= most + 1) return join(names, ", ");
  const std::size_t rest = names.size() - most;
  names.resize(most);
  return formatted("{} and {} more", join(names, ", "), rest);
}

}  // namespace headwater::cli
