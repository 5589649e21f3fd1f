#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/user_functions.h"
#include "project/qualified_name.h"
#include "semantic/environment.h"

namespace headwater::engine {

/// What the statements so far on one connection have declared or changed, for those that follow them.
class Session {
 public:
  UserFunctions functions;
  std::unordered_map<Name, semantic::Type> variables;  ///< By their names in lower case.
  std::optional<UnknownReason> hidden_variables;       ///< Why there may be more.

  /// What the name means by now, given what it means in the project.
  semantic::TableAnswer find_table(const semantic::ObjectName& name, semantic::TableAnswer in_project) const;

  /// A statement has created or changed the table that it calls `name`. `id` is that of the project's
  /// relation, and is empty for a table that only the session knows.
  void set_table(const semantic::ObjectName& name, Name id, semantic::SchemaPtr schema);
  /// Whether the name means a table that only the session knows.
  bool has_created(const semantic::ObjectName& name) const;
  /// A statement that we cannot follow may have changed the columns of any table whose name it holds.
  void doubt_tables_in(std::string_view statement, UnknownReason reason);
  void forget_doubts() { doubts_.clear(); }

 private:
  struct Table {
    project::QualifiedName name;
    Name id;
    semantic::SchemaPtr schema;
  };
  struct Doubt {
    std::string statement;
    UnknownReason reason;
  };

  const Table* find_created(const semantic::ObjectName& name) const;

  std::vector<Table> tables_;  ///< The newest version of a table comes last.
  std::vector<Doubt> doubts_;
};

}  // namespace headwater::engine
