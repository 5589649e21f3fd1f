#include "project/sources/matching.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/format.h"
#include "base/text.h"

namespace headwater::project {
namespace {

using Names = std::set<std::string, std::less<>>;

bool agree(const std::string& left, const std::string& right) {
  return left.empty() || right.empty() || equals_ignoring_case(left, right);
}

/// As `dev_shop` and `shop` are.
bool are_akin(const std::string& left, const std::string& right) {
  const std::string one = formatted("_{}_", to_lower(left));
  const std::string other = formatted("_{}_", to_lower(right));
  return one.contains(other) || other.contains(one);
}

/// How well a table fits a source of the same name, the best first.
enum class Fit : std::uint8_t { kNamed, kExact, kAnyCase, kOtherDatabase, kAkinSchema, kOtherSchema, kNone };

class Matcher {
 public:
  Matcher(std::span<const Source> sources, std::span<const ExportedTable> tables, const Names& built)
      : sources_(sources), built_(built), matches_(sources.size()) {
    for (std::size_t index = 0; index < sources.size(); ++index) {
      const TableAddress& address = sources[index].address;
      namesakes_[to_lower(address.name)].sources.push_back(index);
      if (sources[index].names_database) wanted_.databases.insert(to_lower(address.database));
      wanted_.schemas.insert(to_lower(address.schema));
    }
    for (const ExportedTable& table : tables) {
      const TableAddress& address = table.listed.address;
      namesakes_[to_lower(address.name)].tables.push_back(&table);
      exported_.databases.insert(to_lower(address.database));
      exported_.schemas.insert(to_lower(address.schema));
    }
  }

  std::vector<Match> match() && {
    for (const Namesakes& group : std::views::values(namesakes_)) {
      for (const Fit fit : {Fit::kNamed, Fit::kExact, Fit::kAnyCase, Fit::kOtherDatabase, Fit::kAkinSchema,
                            Fit::kOtherSchema})
        settle(group, fit);
    }
    return std::move(matches_);
  }

 private:
  struct Namesakes {
    std::vector<std::size_t> sources;
    std::vector<const ExportedTable*> tables;
  };
  struct Places {
    Names databases;
    Names schemas;
  };

  /// One place may stand for another only if the export lacks the source's, and no source means the table's.
  bool may_stand_for(Names Places::* kind, const std::string& of_table, const std::string& of_source) const {
    return !(exported_.*kind).contains(to_lower(of_source)) && !(wanted_.*kind).contains(to_lower(of_table));
  }

  Fit fit_of(const Source& source, const ListedTable& table) const {
    const TableAddress& wanted = source.address;
    const TableAddress& found = table.address;
    if (std::ranges::contains(table.read_as, source.id.text())) return Fit::kNamed;
    const bool is_in_database = agree(wanted.database, found.database);
    if (!is_in_database && source.names_database &&
        !may_stand_for(&Places::databases, found.database, wanted.database))
      return Fit::kNone;
    if (!wanted.schema.empty() && agree(wanted.schema, found.schema)) {
      if (!is_in_database) return Fit::kOtherDatabase;
      return wanted.schema == found.schema && wanted.name == found.name ? Fit::kExact : Fit::kAnyCase;
    }
    if (!wanted.schema.empty()) {
      if (!may_stand_for(&Places::schemas, found.schema, wanted.schema)) return Fit::kNone;
      if (are_akin(wanted.schema, found.schema)) return Fit::kAkinSchema;
    }
    return built_.contains(to_lower(found.name)) ? Fit::kNone : Fit::kOtherSchema;
  }

  /// Whether a source at another address has as good a claim to the table.
  bool is_contested(const Namesakes& group, const Source& source, const ListedTable& table, Fit fit) const {
    return fit > Fit::kAnyCase && !source.address.schema.empty() &&
           std::ranges::any_of(group.sources, [&](std::size_t index) {
             const Source& other = sources_[index];
             const bool is_served =
                 matches_[index].table != nullptr && &matches_[index].table->listed != &table;
             const bool is_the_same = agree(other.address.database, source.address.database) &&
                                      agree(other.address.schema, source.address.schema);
             return !is_served && !is_the_same && fit_of(other, table) <= fit;
           });
  }

  void settle(const Namesakes& group, Fit fit) {
    for (const std::size_t index : group.sources) {
      Match& match = matches_[index];
      if (match.table != nullptr || !match.rivals.empty()) continue;
      const Source& source = sources_[index];
      std::ranges::copy_if(group.tables, std::back_inserter(match.rivals),
                           [&](const ExportedTable* table) { return fit_of(source, table->listed) == fit; });
      if (match.rivals.size() == 1 && !is_contested(group, source, match.rivals.front()->listed, fit))
        match = {match.rivals.front()};
    }
  }

  std::span<const Source> sources_;
  const Names& built_;
  std::vector<Match> matches_;
  std::map<std::string, Namesakes> namesakes_;
  Places wanted_;
  Places exported_;
};

/// The shards come in the order of their names, and so of their dates. The newest has the last word.
void add_shard(const ExportedTable& shard, ExportedTable& whole) {
  std::vector<ListedColumn> older = std::exchange(whole.listed.columns, shard.listed.columns);
  const auto names = std::ranges::to<Names>(std::views::transform(shard.listed.columns, &ListedColumn::name));
  std::erase_if(older, [&](const ListedColumn& column) { return names.contains(column.name); });
  whole.listed.is_in_order = whole.listed.is_in_order && shard.listed.is_in_order && older.empty();
  std::ranges::move(older, std::back_inserter(whole.listed.columns));
  if (!shard.fault.empty()) whole.fault = shard.fault;
}

}  // namespace

std::vector<Match> match_sources(std::span<const Source> sources, std::span<const ExportedTable> tables,
                                 const Names& built) {
  return Matcher(sources, tables, built).match();
}

void add_wildcard_tables(std::span<const Source> sources, std::vector<ExportedTable>& tables) {
  Names patterns;
  for (const Source& source : sources) {
    if (source.address.name.ends_with('*')) patterns.insert(source.address.name);
  }
  // dbt's catalog already has the table under that name.
  for (const ExportedTable& table : tables) patterns.erase(table.listed.address.name);
  std::map<TableAddress, ExportedTable> wholes;
  for (const std::string& pattern : patterns) {
    for (const ExportedTable& shard : tables) {
      const auto& [database, schema, name] = shard.listed.address;
      if (!name.starts_with(std::string_view(pattern).substr(0, pattern.size() - 1))) continue;
      const TableAddress address{database, schema, pattern};
      add_shard(
          shard,
          wholes.try_emplace(address, ListedTable{.address = address, .is_in_order = true}).first->second);
    }
  }
  std::ranges::move(std::views::values(wholes), std::back_inserter(tables));
}

}  // namespace headwater::project
