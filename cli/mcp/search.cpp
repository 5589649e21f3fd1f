#include "cli/mcp/search.h"

#include <algorithm>
#include <ostream>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace headwater::cli {
namespace {

using lineage::ColumnId;
using Words = std::vector<std::string_view>;

constexpr std::size_t kMostHits = 30;
constexpr std::size_t kLongestDescription = 100;

struct Hit {
  bool is_by_description;
  bool is_inexact;
  bool is_column;
  std::size_t length;
  ColumnId id;

  friend auto operator<=>(const Hit&, const Hit&) = default;
};

/// `word` is in lower case.
bool holds(std::string_view text, std::string_view word) {
  return !std::ranges::search(text, word, {}, [](char c) { return to_lower(c); }).empty();
}

void add_if_hit(ColumnId id, std::string_view name, std::string_view description, const Words& words,
                std::vector<Hit>& hits) {
  bool is_by_description = false;
  for (const std::string_view word : words) {
    if (holds(name, word)) continue;
    if (!holds(description, word)) return;
    is_by_description = true;
  }
  hits.push_back({is_by_description, words.size() != 1 || words.front().size() != name.size(), !id.is_whole(),
                  name.size(), id});
}

std::vector<Hit> find_hits(const lineage::Index& index, const Words& words) {
  std::vector<Hit> hits;
  for (lineage::NodeId id = 0; id < index.graph().size(); ++id) {
    const lineage::Node& node = index.graph().nodes[id];
    if (node.relation->kind == lineage::RelationKind::kTest) continue;
    const std::string& name = index.names()[id];
    add_if_hit({id}, name, node.relation->description, words, hits);
    // Where the relation's name has every word, a column needs them all too.
    Words rest = words;
    std::erase_if(rest, [&](std::string_view word) { return holds(name, word); });
    for (std::uint32_t column = 0; column < node.columns.size() && !words.empty(); ++column)
      add_if_hit({id, column}, node.columns[column].name.text(), node.columns[column].description(),
                 rest.empty() ? words : rest, hits);
  }
  return hits;
}

}  // namespace

void write_search(std::ostream& out, const lineage::Index& index, std::string_view query) {
  std::string lower = to_lower(query);
  std::ranges::replace(lower, '.', ' ');
  Words words = split(lower, ' ');
  std::erase(words, "");
  std::vector<Hit> hits = find_hits(index, words);
  const std::span<const Hit> best = std::span(hits).first(std::min(hits.size(), kMostHits));
  std::ranges::partial_sort(hits, hits.begin() + std::ssize(best));

  for (const Hit& hit : best) {
    const lineage::Relation& relation = index.graph().relation(hit.id.node);
    const lineage::Column* const column = hit.is_column ? &index.graph().column(hit.id) : nullptr;
    const std::string line =
        formatted("{}  {}  {}", index.name_of(hit.id),
                  hit.is_column ? column->type.spelling() : lineage::kind_name(relation.kind),
                  excerpt(hit.is_column ? column->description() : relation.description, kLongestDescription));
    out << printable(trim(line)) << '\n';
  }
  if (hits.empty()) out << "Nothing has all of these words.\n";
  if (hits.size() > kMostHits) out << formatted("... and {} more; add a word.\n", hits.size() - kMostHits);
}

}  // namespace headwater::cli
