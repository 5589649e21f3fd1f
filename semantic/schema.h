#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/name.h"
#include "base/unknown.h"
#include "semantic/types/type.h"

namespace headwater::semantic {

/// Of a stored relation, and of what a select list's stars give. It is BigQuery's limit, the highest that an
/// engine states. Stars can double the columns at every step.
inline constexpr std::size_t kMaxColumns = 10'000;

struct Column {
  /// As the engine stores it: `ID` in Snowflake and `id` in PostgreSQL, unless it was quoted.
  Name name;
  Type type;  ///< Also tells whether it can be null.
  /// The stored letter case is not known, as for a seed or a column declared in YAML, so any spelling
  /// matches.
  bool any_case = false;
  /// Part of the table's primary key.
  bool primary_key = false;
  /// It came through a `*` from an open table, of which only a description says that it has this column.
  bool is_described = false;

  friend bool operator==(const Column&, const Column&) = default;
};

/// Columns that tell a relation's rows apart. With none, it has at most one row.
struct Key {
  /// Where it comes from, the weakest sign of the grain first.
  enum class Basis : std::uint8_t {
    kDistinct,  ///< DISTINCT, or GROUP BY with no aggregate. Most of its columns only describe one of them.
    kGrouped,
    kStated,  ///< A test, a constraint, config, or the partition from which one row is picked.
  };

  /// In lower case, sorted. One that the relation does not show is `table.column`.
  std::vector<Name> columns;
  bool is_grain = true;  ///< As far as we know, it takes all of them.
  Basis basis = Basis::kStated;

  friend bool operator==(const Key&, const Key&) = default;
};

/// Columns in which no two rows have the same values, rows with a null in one of them aside. They are in
/// lower case, and sorted. Unlike a `Key` it is no guess: it holds whenever the declared keys upstream do.
using ProvenKey = std::vector<Name>;

/// What is declared about the values of a column, there or upstream.
struct Domain {
  Name column;               ///< In lower case.
  Name unit;                 ///< Such as `cents`. May be empty.
  std::vector<Name> values;  ///< All that it can hold. Empty if that is not known.
  Name from_relation;        ///< Where it is declared.
  Name from_column;

  friend bool operator==(const Domain&, const Domain&) = default;
};

/// A tag, such as `pii`, that a column carries.
struct ColumnTag {
  Name column;  ///< In lower case.
  Name tag;
  Name from_relation;  ///< One hop upstream. Both are empty where YAML sets the tag.
  Name from_column;

  friend bool operator==(const ColumnTag&, const ColumnTag&) = default;
};

/// What a relation shows to those who read it. It holds no positions, so an edit that leaves it equal affects
/// no other statement.
struct Schema {
  enum class Origin : std::uint8_t {
    kInferred,  ///< Worked out from SQL or a seed.
    kDeclared,  ///< Described by the user. The table may have keys, and a column order, that we do not know.
    kListed,    ///< Listed in their order by the warehouse or a file's header. Its keys are not known.
    kCatalog,   ///< As if declared, and may be stale: a missing column is a warning, and is taken to exist.
    kHistory,   ///< Inferred, but the table keeps the columns of earlier versions. A missing one is as above.
  };

  /// Whether the table may have a column that is not listed, though the schema is closed.
  bool may_be_stale() const { return origin == Origin::kCatalog || origin == Origin::kHistory; }
  bool is_inferred() const { return origin == Origin::kInferred || origin == Origin::kHistory; }
  /// Whether the columns are all there are, in the table's order.
  bool is_in_order() const { return !open && (is_inferred() || origin == Origin::kListed); }

  std::vector<Column> columns;
  /// Why the relation may have more columns than those listed; nothing when it is closed.
  std::optional<UnknownReason> open;
  Origin origin = Origin::kInferred;
  /// What misspelt columns were probably meant to be called. Reading one of these is no second error.
  std::vector<Name> excused;
  std::vector<Key> keys;        ///< analysis/ works this and the rest out after binding.
  std::vector<ColumnTag> tags;  ///< Sorted by column and tag.
  std::vector<ProvenKey> proven_keys;
  std::vector<Domain> domains;

  friend bool operator==(const Schema&, const Schema&) = default;
};

using SchemaPtr = std::shared_ptr<const Schema>;

/// A schema of which nothing is known.
inline SchemaPtr open_schema(UnknownReason reason) {
  return std::make_shared<const Schema>(Schema{.open = reason});
}

}  // namespace headwater::semantic
