#include "project/sources/exported_tables.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>
#include <set>

#include "base/format.h"
#include "base/hash.h"
#include "base/text.h"
#include "semantic/schema.h"

namespace headwater::project {
namespace {

/// Nothing for a null, however the client spells that.
std::optional<std::size_t> number_in(std::string_view text) {
  std::size_t number = 0;
  text = trim(text);
  return std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc()
             ? std::optional(number)
             : std::nullopt;
}

/// What a view keeps in columns of their own, without brackets. May be empty.
std::string parameters_of(std::string_view type, const ExportRow& row, const InformationSchema& view) {
  static constexpr auto kWithLength =
      std::to_array<std::string_view>({"binary", "binary varying", "bit", "bit varying", "char", "character",
                                       "character varying", "varchar"});
  static constexpr auto kWithScale = std::to_array<std::string_view>({"decimal", "number", "numeric"});
  const std::optional<std::size_t> length = number_in(row.length);
  if (length > 0U && std::ranges::contains(kWithLength, type)) return std::to_string(*length);
  const std::optional<std::size_t> precision = number_in(row.precision);
  const std::optional<std::size_t> scale = number_in(row.scale);
  if (precision && scale && std::ranges::contains(kWithScale, type))
    return formatted("{},{}", *precision, *scale);
  const std::optional<std::size_t> digits = number_in(row.time_precision);
  const std::optional<std::size_t> usual = number_in(view.time_precision);
  return type.starts_with("time") && digits && usual && digits != usual ? std::to_string(*digits) : "";
}

std::string type_of(const ExportRow& row, const InformationSchema& view) {
  std::string type(trim(row.full_type.empty() ? row.type : row.full_type));
  // PostgreSQL calls the array of a type by that type's name, after an underscore.
  if (equals_ignoring_case(type, "array") && row.own_type.starts_with('_'))
    return row.own_type.substr(1) + "[]";
  if (equals_ignoring_case(type, "user-defined") && !row.own_type.empty()) return row.own_type;
  if (const auto known = view.types.find(to_lower(type)); known != view.types.end()) type = known->second;
  if (type.contains('(')) return type;
  const std::string lower = to_lower(type);
  const std::string parameters = parameters_of(lower, row, view);
  if (parameters.empty()) return type;
  return type.insert(std::min(lower.find(" with"), type.size()), formatted("({})", parameters));
}

/// A field of a struct, which its column's type holds too, or a column that `*` does not give.
bool is_no_column(const ExportRow& row) {
  return (!row.field_path.empty() && row.field_path != row.column) ||
         equals_ignoring_case(row.is_hidden, "yes");
}

bool is_not_null(const ExportRow& row) {
  return equals_ignoring_case(row.is_nullable, "no") || equals_ignoring_case(row.is_nullable, "false");
}

ExportedTable table_of(const TableAddress& address, std::vector<const ExportRow*>& rows,
                       const InformationSchema& view) {
  ExportedTable table{{.address = address}};
  const auto position_of = [](const ExportRow* row) { return number_in(row->position); };
  table.listed.is_in_order =
      std::ranges::all_of(rows, [&](const ExportRow* row) { return position_of(row).has_value(); });
  if (table.listed.is_in_order) std::ranges::stable_sort(rows, {}, position_of);

  std::vector<ListedColumn>& columns = table.listed.columns;
  StringMap<std::size_t> positions;
  std::set<std::string> ids;
  for (const ExportRow* row : rows) {
    if (!row->source_id.empty()) ids.insert(row->source_id);
    ListedColumn column{row->column, type_of(*row, view), is_not_null(*row)};
    const auto [earlier, is_new] = positions.try_emplace(column.name, columns.size());
    if (is_new) {
      columns.push_back(std::move(column));
    } else if (columns[earlier->second].type != column.type) {
      table.fault =
          formatted("gives `{}` two types; if they are of two databases, add `table_catalog`", column.name);
    }
  }
  table.listed.read_as.assign(ids.begin(), ids.end());
  if (const std::optional<std::size_t> count = number_in(rows.front()->column_count); count > columns.size())
    table.fault = formatted("has only {} of its {} columns, as if cut short by a limit on rows",
                            columns.size(), *count);
  if (columns.size() > semantic::kMaxColumns)
    table.fault = formatted("gives it more than {} columns", semantic::kMaxColumns);
  return table;
}

}  // namespace

std::vector<ExportedTable> tables_of(const std::vector<ExportRow>& rows, const InformationSchema& view) {
  std::map<TableAddress, std::vector<const ExportRow*>> by_table;
  for (const ExportRow& row : rows) {
    // A stray space would split a table, and close it without some of its columns.
    const TableAddress address{std::string(trim(row.database)), std::string(trim(row.schema)),
                               std::string(trim(row.table))};
    if (!is_no_column(row)) by_table[address].push_back(&row);
  }
  std::vector<ExportedTable> tables;
  tables.reserve(by_table.size());
  for (auto& [address, own] : by_table) tables.push_back(table_of(address, own, view));
  return tables;
}

}  // namespace headwater::project
