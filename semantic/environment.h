#pragma once

#include <string>
#include <vector>

#include <optional>
#include <string_view>
#include "base/name.h"
#include "base/span.h"
#include "semantic/schema.h"

namespace headwater::semantic {

class Function;

/// The name of a table or function in a statement.
struct ObjectName {
  /// Outermost first, never empty, and folded as the engine stores names. A part may hold a hole.
  std::vector<Name> parts;
  Span span;  ///< Of the whole name, quotes included.
};

struct TableAnswer {
  /// What lineage calls the relation. An undeclared table has one too; only a name that is all hole has none.
  Name id;
  /// Null for a table that nothing declares, which is then open.
  SchemaPtr schema;
  /// Whether to say so with `unknown-table`.
  bool report_undeclared = false;
  std::string help;  ///< The hint for that finding or, with a schema, for a column that it lacks.
};

/// The first line of a CSV file.
struct CsvHeader {
  char delimiter = ',';
  std::vector<Name> names;
};

/// All that a statement can ask about the rest of the project. CTEs never get here.
class Environment {
 public:
  virtual ~Environment() = default;

  /// Asked once for each mention of a table, the target of INSERT, UPDATE, DELETE, MERGE and ALTER included,
  /// but not the name that CREATE gives.
  virtual TableAnswer find_table(const ObjectName& name) = 0;

  /// A function that the project declares, or null. It must outlive the call to `bind`.
  virtual const Function* find_function(const ObjectName& /*name*/) { return nullptr; }
  /// Whether the path of a file in FROM was printed for a table of the project, which `find_table` then
  /// gives.
  virtual bool stands_for_table(Span /*path*/) { return false; }
  /// Null unless the project holds the file, and its header is beyond doubt. It must outlive the call too.
  virtual const CsvHeader* find_csv(std::string_view /*path*/) { return nullptr; }
  /// The type of a variable that an earlier statement has declared. `name` is in lower case.
  virtual std::optional<Type> find_variable(Name /*name*/) { return std::nullopt; }
  /// Why there may be variables whose names are not known.
  virtual std::optional<UnknownReason> hidden_variables() { return std::nullopt; }
};

}  // namespace headwater::semantic
