#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/front_end.h"
#include "frontends/actions/text_builder.h"
#include "project/qualified_name.h"

// What SQLMesh and Dataform have in common. A file of theirs declares *actions*: models, declared tables,
// tests and scripts, each with a header that says what it makes. A front end only turns a file into actions.
namespace headwater::actions {

/// A table or another action, as an action names it.
struct Mention {
  project::QualifiedName name;
  Location location;
};

/// SQL that runs before or after an action, or that we write to check what its header says.
struct Script {
  engine::RenderingPtr text;
  /// Set for what we write: why the header names the columns, as in "for its grain".
  std::string_view purpose;
  bool is_fatal = true;     ///< Else a column that is missing there does not stop a run.
  bool only_reads = false;  ///< So that a change to it changes no table.
};

struct DeclaredColumn {
  semantic::Column column;
  Location place;
};

/// Null for a table that is not known.
using ColumnsOf = std::function<semantic::SchemaPtr(const project::QualifiedName&)>;

struct Action {
  Name id;
  Name name;
  lineage::RelationKind kind = lineage::RelationKind::kModel;
  project::QualifiedName address;  ///< By which others name it. It may be empty.
  Location location;
  const semantic::Dialect* dialect = nullptr;
  bool is_python = false;
  bool is_stored = true;
  /// It is compiled and never run, so its errors stop nothing, and its table may be of an earlier version.
  bool is_disabled = false;
  /// The engine that runs it has another dialect, so what our rules say of its types need not hold.
  bool is_for_other_engine = false;

  /// One query, or for an incremental table that of its first run and that of the later ones. None for a
  /// table that is only declared.
  std::vector<engine::RenderingPtr> queries;
  bool has_statements = false;  ///< Its one text is any number of statements in place of a query.
  /// Set if its query depends on the columns of what it reads. It then gives the real text.
  std::function<engine::RenderingPtr(const ColumnsOf&)> render_again;
  std::vector<Script> scripts;
  std::vector<Mention> dependencies;

  /// If there are any, its table has these in place of its query's.
  std::vector<DeclaredColumn> columns;
  bool may_lack_columns = false;              ///< Its query need not give the declared ones by name.
  std::vector<DeclaredColumn> added_columns;  ///< Those that the tool appends.
  std::vector<semantic::Key> keys;
  bool keeps_old_rows = false;
  /// It has a row for each version of its query's rows, so that none of that one's keys hold.
  bool keeps_versions = false;

  std::string description;
  std::vector<lineage::ColumnNote> notes;
  project::JsonPtr config = project::empty_object();  ///< `tags` and `materialized`, for selectors.
  std::vector<lineage::Aspect> aspects;
  Fingerprint text_fingerprint = 0;  ///< See `lineage::Relation`.

  std::optional<engine::Variant::Stop> stop;  ///< Why its query is not worth parsing.
  std::vector<Diagnostic> diagnostics;
  std::vector<project::UnsetVariable> unset_variables;

  // `follow_statements` fills these in.

  /// The variables and functions that its statements declare, or null.
  std::shared_ptr<const engine::Session> session;
  std::vector<project::QualifiedName> script_reads;
  std::vector<project::QualifiedName> altered_tables;  ///< Those that its statements give other columns.
  std::optional<Span> creation;  ///< The statement of its own text that makes its table.

  /// Takes the columns in any letter case and order. Does nothing for none.
  void add_key(std::vector<Name> names);
  lineage::ColumnNote& note_for(Name column);
  void set_config(std::string_view materialized, std::vector<std::string> tags);
  /// Reports the error, and leaves its columns unknown.
  void fail(Diagnostic error);
};

struct ActionFile : engine::Outline {
  std::vector<Action> actions;
  std::vector<Diagnostic> diagnostics;  ///< Those that belong to no action.
};

/// The name by which a `ColumnCheck` reads its action's table.
inline constexpr std::string_view kOwnTable = "headwater_own_table";

/// Writes a query that has an action's columns, or expressions of them, as its select items. The binder then
/// checks them, and the editor finds them, as it does any other use.
class ColumnCheck {
 public:
  /// `place` is where the header lists them.
  explicit ColumnCheck(const Location& place) : text_(place), cause_(place.span) {}

  /// The caller writes one item to the result.
  TextBuilder& next_item();
  /// Does nothing if it has no item.
  void add_to(Action& action, std::string_view purpose, bool is_fatal) &&;

 private:
  TextBuilder text_;
  Span cause_;
  std::size_t count_ = 0;
};

/// Reads the action's statements and scripts, once it has them all.
void follow_statements(Action& action);

}  // namespace headwater::actions
