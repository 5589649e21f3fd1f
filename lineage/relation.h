#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.h"
#include "base/name.h"
#include "base/source_file.h"
#include "base/unknown.h"

namespace headwater {
class SourceMap;
}

namespace headwater::semantic {
struct Schema;
struct BoundStatement;
}  // namespace headwater::semantic

namespace headwater::lineage {

/// The kinds from `kTest` on are consumers: they read relations, and no SQL reads them.
enum class RelationKind : std::uint8_t {
  kModel,
  kSnapshot,
  kSeed,
  kSource,
  kTable,
  kTest,
  kAnalysis,
  kExposure,
  kSemanticModel,
  kMetric,
  kSavedQuery,
};

enum class Status : std::uint8_t {
  kComplete,  ///< Rendered, parsed and resolved with nothing skipped or guessed.
  kPartial,   ///< Some part needs a warehouse, or is not supported.
  kFailed,    ///< Has errors.
};

/// As the JSON output spells them.
std::string_view kind_name(RelationKind kind);
std::string_view status_name(Status status);

constexpr bool is_consumer(RelationKind kind) { return kind >= RelationKind::kTest; }
/// What the summary counts as a model.
constexpr bool is_model(RelationKind kind) { return kind <= RelationKind::kSnapshot; }

/// One statement's share in a relation's contents.
struct Feed {
  /// Its output columns fill the relation's columns of the same name.
  std::shared_ptr<const semantic::BoundStatement> statement;
  Location gap;                          ///< Where the statement's gap is written, if it has one.
  std::shared_ptr<const SourceMap> map;  ///< For the statement's spans. It may be null.
  std::string_view text;                 ///< What those spans are in. It lives as long as the map.
  bool is_variant = false;               ///< It is another rendering of the same text as the feed before it.
};

/// What YAML says about a column, which the relation may or may not have.
struct ColumnNote {
  Name column;  ///< Matched without regard to letter case.
  std::string description;
  bool not_null = false;  ///< By a test or a constraint.
};

/// A column of another relation.
struct ColumnName {
  Name relation;
  Name column;
};

/// A declaration that two columns hold ids of the same thing, such as a foreign key.
struct EntityLink {
  ColumnName column;  ///< Both are in lower case.
  ColumnName target;  ///< With no relation, it is the name of an entity in the semantic layer.
};

/// One node of a project after analysis. It holds what the analysis had at hand, unfolded, so that making one
/// is cheap; `Graph` joins them up.
struct Relation {
  Name id;  ///< dbt's unique_id in a dbt project.
  Name name;
  RelationKind kind = RelationKind::kModel;
  Name package;                ///< Empty in a plain SQL project.
  Location location;           ///< Its SQL, CSV or YAML entry. No file for a table that is only read.
  std::string qualified_name;  ///< `database.schema.identifier` without quotes, as far as it is known.
  std::string description;
  bool is_python = false;  ///< A dbt model in Python, which is open and does not count as a SQL model.
  bool is_stored = true;   ///< False for an ephemeral model, which no warehouse holds.

  Status status = Status::kComplete;
  std::optional<UnknownReason> reason;  ///< Why it is partial.

  /// Ids, in any order. An id that has no `Relation`, here or in a feed, is listed as an undeclared table.
  std::vector<Name> depends_on;
  /// The seed or model that a source stands for, whose columns then lead to the source's.
  Name same_as;

  std::shared_ptr<const semantic::Schema> schema;  ///< Null for an exposure or a generic test.
  /// Where each column is named: its select item, its DDL or YAML entry, or the seed's header cell. The list
  /// is in the schema's order and may be shorter, and a place may have no file.
  std::vector<Location> places;
  std::vector<ColumnNote> notes;
  std::vector<EntityLink> entity_links;
  bool has_contract = false;  ///< An enforced contract names the columns of `notes`.

  /// Both states of an incremental model, or every statement that fills a table. The lineage is their union.
  std::vector<Feed> feeds;
  /// A consumer that YAML declares, as a generic test is. It has no text of its own, and is not taken to read
  /// more than it is seen to.
  bool is_declared = false;
  /// The columns that such a consumer names.
  std::vector<ColumnName> tested_columns;

  /// Of the text, and of the macros and vars that rendering read. It tells whether a model that is not
  /// complete, in either of two versions, changed in a part that we could not analyse.
  Fingerprint text_fingerprint = 0;
};

using RelationPtr = std::shared_ptr<const Relation>;

}  // namespace headwater::lineage
