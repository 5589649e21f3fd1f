#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/bound_sql.h"
#include "engine/ledger.h"
#include "project/unset_variable.h"

namespace headwater::engine {

class Session;

using InputIndex = std::uint32_t;
using UnitIndex = std::uint32_t;
using RelationIndex = std::uint32_t;

enum class Role : std::uint8_t {
  kModel,      ///< One query, which makes a relation.
  kTest,       ///< One query, which only reads.
  kStatement,  ///< One statement of a script, which its outline has parsed.
  kHook,       ///< Any number of statements, which are checked and give no columns or lineage.
  kTable,      ///< No SQL: its columns are declared.
};

/// What the engine analyses in one task, after the units that it waits for.
struct Unit {
  /// The version need not cover the outline, nor the units that it waits for.
  Job job;
  Role role = Role::kModel;
  InputIndex input = 0;
  /// The one that it makes, changes or belongs to.
  std::optional<RelationIndex> relation;
  const semantic::Dialect* dialect = nullptr;
};

/// One text that a unit may run as: in one state of its table, or along one branch of its template.
struct Variant {
  /// Why the text is not worth parsing. With `kEarlierError`, `diagnostics` tell of the fault.
  struct Stop {
    UnknownReason reason;
    Location location;
    std::string description;
  };

  /// What the text took for granted and cannot know, such as the day on which it will run. An error only
  /// counts if every other guess gives it too.
  struct Guess {
    std::size_t alternatives = 0;
    std::string_view if_none_fits;  ///< Why the unit is then only partly analysed.
  };

  RenderingPtr rendering;
  /// Such as "on the first run". It is said of a finding that another variant of the unit does not give.
  std::string_view when;
  std::optional<Stop> stop;
  Guess guess;
  std::vector<Diagnostic> diagnostics;
  std::vector<project::UnsetVariable> unset_variables;
  semantic::BindOptions options;
  /// What the statements that run before it have declared, or null, and what is wrong with those.
  std::shared_ptr<const Session> session;
  std::vector<Finding> session_findings;

  // Of a model or a test.
  Name own_table;                            ///< The id by which the text reads its own result.
  std::vector<semantic::Key> promised_keys;  ///< See `lint::Statement`.
  /// Set if the text need not be SQL that we know. A syntax error then leaves the unit partial for this
  /// reason.
  std::string if_not_a_query;
  /// Set if an empty text is an error, which gets this help.
  std::string_view if_empty;

  // Of a statement.
  const ast::Statement* statement = nullptr;
  std::span<const Problem> syntax_errors;
};

/// Which variant of a unit is wanted.
struct Choice {
  std::size_t variant = 0;
  std::size_t guess = 0;              ///< 0 for the best, and then the alternatives.
  std::span<const BoundSql> earlier;  ///< What the variants before it gave.
};

struct UnitResult {
  /// One for each variant; a hook has one for each statement. None if the analysis threw.
  std::vector<BoundSql> statements;
  std::vector<Finding> findings;
  std::vector<project::UnsetVariable> unset_variables;
  /// What its readers see. It may be null for a unit that has none.
  semantic::SchemaPtr schema;
  Fingerprint schema_fingerprint = 0;
};

using UnitResultPtr = std::shared_ptr<const UnitResult>;

}  // namespace headwater::engine
