#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "semantic/bound_statement.h"
#include "semantic/environment.h"

namespace headwater::ast {
struct Statement;
}

namespace headwater::semantic {

class Dialect;

struct BindOptions {
  /// A bare query's result becomes a table or a view, as a model's does. Its columns then get the names
  /// that the engine would store, and it is an error if the engine would refuse them. CREATE always stores.
  bool stored = false;
  /// Which table of an INSERT ALL to bind it for: 0 for `target`, and 1 on for `more_targets`.
  std::size_t target = 0;
  /// A hole from the warehouse that a filter compares with is taken for one value, and so is no gap.
  bool compares_values = false;
  bool derives = false;  ///< Give `BoundStatement::derivation`.
  /// Those of the text, in their order.
  std::span<const Problem> syntax_errors;
};

/// Resolves the names and types of a statement that was parsed from `text`. It gives its best result for any
/// tree, broken ones too.
BoundStatement bind(const ast::Statement& statement, std::string_view text, const Dialect& dialect,
                    Environment& environment, const BindOptions& options = {});

/// What a statement does to the object that it names.
enum class Effect : std::uint8_t {
  kNone,     ///< It moves no data, or we do not follow it.
  kQuery,    ///< A bare query, which names none.
  kDeclare,  ///< CREATE TABLE with only a list of columns, or LIKE.
  kDefine,   ///< CREATE TABLE AS, CLONE, CREATE VIEW or SELECT INTO.
  kFeed,     ///< INSERT, UPDATE, DELETE or MERGE.
  kAlter,
  kFunction,
};

/// The objects that a statement mentions, which is what it takes to put statements in order.
struct StatementSummary {
  Effect effect = Effect::kNone;
  std::optional<ObjectName> target;
  std::vector<ObjectName> more_targets;  ///< Of INSERT ALL.
  bool temporary = false;
  std::vector<ObjectName> tables;     ///< Those that it reads, in order of mention. CTEs are left out.
  std::vector<ObjectName> functions;  ///< Those that it calls and the dialect lacks.
};

/// Needs no schemas.
StatementSummary summarize(const ast::Statement& statement, std::string_view text, const Dialect& dialect);

}  // namespace headwater::semantic
