#include "ide/completion.h"

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"
#include "ide/template_support.h"

namespace headwater::ide {
namespace {

constexpr std::size_t kMaxItems = 1000;

/// Whether the typed letters come in that order, as editors match them.
bool matches(std::string_view text, std::string_view typed) {
  for (const char c : text) {
    if (!typed.empty() && to_lower(c) == to_lower(typed.front())) typed.remove_prefix(1);
  }
  return typed.empty();
}

}  // namespace

Completions complete(Analysis& analysis, const Cursor& cursor) {
  const project::ScannedSql scanned = analysis.scan(cursor.file);
  const bool is_template =
      scanned.jinja.tag_at(cursor.offset) != nullptr || project::is_yaml_path(cursor.file->path());
  if (is_template && analysis.templates() == nullptr) return {};
  Completions completions{is_template ? analysis.templates()->complete(analysis, cursor, scanned.jinja)
                                      : complete_sql(analysis, cursor, scanned)};
  std::vector<Completion>& items = completions.items;
  if (items.size() > kMaxItems) {
    const std::string_view typed =
        Span{word_at(cursor.file->text(), cursor.offset).begin, cursor.offset}.in(cursor.file->text());
    std::erase_if(items, [&](const Completion& item) { return !matches(item.text, typed); });
    std::ranges::stable_partition(items, [&](const Completion& item) {
      return equals_ignoring_case(std::string_view(item.text).substr(0, typed.size()), typed);
    });
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(std::min(items.size(), kMaxItems)), items.end());
    completions.is_cut = true;
  }
  std::ranges::stable_sort(items, {}, &Completion::kind);
  StringSet seen;
  std::erase_if(items, [&](const Completion& item) {
    return !seen.insert(item.insertion.empty() ? item.text : item.insertion).second;
  });
  return completions;
}

}  // namespace headwater::ide
