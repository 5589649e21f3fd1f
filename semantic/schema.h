#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/name.h"
#include "base/unknown.h"
#include "semantic/types/type.h"

namespace headwater::semantic {

struct Column {
  /// As the engine stores it: `ID` in Snowflake and `id` in PostgreSQL, unless it was quoted.
  Name name;
  Type type;  ///< Also tells whether it can be null.
  /// The stored letter case is not known, as for a seed or a column declared in YAML, so any spelling
  /// matches.
  bool any_case = false;
  /// Part of the table's primary key.
  bool primary_key = false;

  friend bool operator==(const Column&, const Column&) = default;
};

/// What a relation shows to those who read it. It holds no positions, so an edit that leaves it equal affects
/// no other statement.
struct Schema {
  enum class Origin : std::uint8_t {
    kInferred,  ///< Worked out from SQL or a seed.
    kDeclared,  ///< Described by the user. The table may have keys, and a column order, that we do not know.
    kCatalog,   ///< The same, and may be stale: a missing column is a warning, and is then taken to exist.
  };

  std::vector<Column> columns;
  /// Why the relation may have more columns than those listed; nothing when it is closed.
  std::optional<UnknownReason> open;
  Origin origin = Origin::kInferred;
  /// What misspelt columns were probably meant to be called. Reading one of these is no second error.
  std::vector<Name> excused;

  friend bool operator==(const Schema&, const Schema&) = default;
};

using SchemaPtr = std::shared_ptr<const Schema>;

/// A schema of which nothing is known.
inline SchemaPtr open_schema(UnknownReason reason) {
  return std::make_shared<const Schema>(Schema{.open = reason});
}

}  // namespace headwater::semantic
