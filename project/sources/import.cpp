#include "project/sources/import.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace headwater::project {
namespace {

/// An export without positions has its rows in any order, which must not show as a change.
void keep_order(ListedTable& table, const ListedTable& before) {
  StringMap<std::size_t> positions;
  for (const ListedColumn& column : before.columns) positions.try_emplace(column.name, positions.size());
  std::ranges::stable_sort(table.columns, {}, [&](const ListedColumn& column) {
    const auto found = positions.find(column.name);
    return found == positions.end() ? positions.size() : found->second;
  });
}

}  // namespace

Import import_sources(std::span<const Source> sources, std::vector<Match> matches,
                      const ImportedSchemas& earlier) {
  Import result;
  std::set<std::string_view> imported;
  for (std::size_t index = 0; const Source& source : sources) {
    SourceChange change{&source, std::move(matches[index++]), earlier.find(source.id, source.address)};
    if (change.is_imported()) imported.insert(source.id.text());
    if (source.is_selected) result.changes.push_back(std::move(change));
  }

  std::map<TableAddress, ListedTable> kept;
  for (ListedTable table : earlier.tables().tables) {
    std::erase_if(table.read_as, [&](std::string_view id) { return imported.contains(id); });
    if (!table.read_as.empty()) kept.emplace(table.address, table);
  }
  for (const SourceChange& change : result.changes) {
    if (!change.is_imported()) continue;
    ListedTable table = change.match.table->listed;
    if (!table.is_in_order && change.before != nullptr) keep_order(table, *change.before);
    ListedTable& entry = kept[table.address];
    table.read_as = std::move(entry.read_as);
    table.read_as.insert(std::ranges::lower_bound(table.read_as, change.source->id.text()),
                         change.source->id.str());
    entry = std::move(table);
  }
  std::ranges::move(std::views::values(kept), std::back_inserter(result.tables));
  return result;
}

}  // namespace headwater::project
