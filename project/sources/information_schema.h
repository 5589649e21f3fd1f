#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace headwater::project {

/// Where one engine lists the columns of its tables, and how. The facts are in information_schemas.json.
struct InformationSchema {
  /// What has a view of its own, whose name then qualifies `from`.
  enum class Within : std::uint8_t { kNothing, kDatabase, kSchema };
  /// How names are stored, and so how they are searched for.
  enum class Stores : std::uint8_t {
    kAnyCase,
    kLower,
    kExact,  ///< As the dialect's rules for names say. A search that ignores letter case is slow there.
  };

  std::string select;
  std::string from;
  std::string where;  ///< May be empty.
  /// What gives a row's database, schema and table. The first is empty where only one database can be seen.
  std::array<std::string, 3> address;
  Within within = Within::kNothing;
  Stores stores = Stores::kAnyCase;
  bool has_windows = true;     ///< A query of the view may call a window function.
  bool has_wildcards = false;  ///< A table's name may end in `*`, and then means all that start so.

  char quote = '"';  ///< Of names.
  // Where a backslash escapes a quote. It is otherwise doubled.
  bool escapes_literals = false;
  bool escapes_names = false;
  bool doubles_backslash = false;  ///< In a literal, though its quotes are doubled.

  std::string
      time_precision;  ///< Of a time or timestamp that states none. Empty where types state their own.
  std::map<std::string, std::string, std::less<>>
      types;  ///< What SQL calls those that the view calls otherwise.
};

InformationSchema information_schema_of(std::string_view dialect);

}  // namespace headwater::project
