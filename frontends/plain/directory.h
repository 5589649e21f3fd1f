#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "frontends/plain/plain_file.h"
#include "project/qualified_name.h"

namespace headwater::plain {

using project::QualifiedName;

using StepIndex = std::uint32_t;
using PlainRelationIndex = std::uint32_t;

/// The qualifiers to try before a name, from USE or `set search_path`.
using SearchPath = std::vector<QualifiedName>;

/// One statement of a plain project.
struct Step {
  const PlainFile* file;
  std::uint32_t position;  ///< Among the file's statements.
  std::shared_ptr<const SearchPath> search_path;
  std::optional<PlainRelationIndex> relation;  ///< The one that it creates, alters or feeds.

  const ast::Statement& statement() const { return *file->statements[position]; }
  const semantic::StatementSummary& summary() const { return file->summaries[position]; }
  /// A bare query counts as one.
  bool is_view() const;
};

/// A table or view that some statement names as its target, or a file that is a model.
struct PlainRelation {
  Name id;
  Name name;  ///< Unqualified.
  QualifiedName qualified;
  Name owner;             ///< Of a temporary table, the path of the only file that sees it.
  bool is_model = false;  ///< A query defines or feeds it.
  std::optional<PlainRelationIndex> renamed_from;
  bool is_named_after_file = false;
  std::vector<Name> folders;  ///< Of such a model, in lower case.

  std::vector<StepIndex> steps;     ///< All whose `relation` this is, in order.
  std::vector<StepIndex> versions;  ///< Those of them that create or alter it.
  /// The steps that leave it as other files see it: more than one where several files create it.
  std::vector<StepIndex> final_versions;

  /// Whether a statement such as INSERT or UPDATE changes its rows.
  bool is_fed() const { return steps.size() > versions.size(); }
};

/// What a table's name means in one statement.
struct TableMatch {
  std::optional<PlainRelationIndex> relation;
  bool is_exact = false;            ///< No qualifier had to be guessed.
  std::vector<StepIndex> versions;  ///< The steps whose results give its columns.
};

/// Works out which relations the files of a plain project make, and which statement's result each name means.
///
/// Within a file, a statement sees what those before it did. Files have no order: a statement sees each
/// relation of another file as it is at the end, after every ALTER.
class Directory {
 public:
  /// The files are sorted by path.
  explicit Directory(std::vector<PlainFilePtr> files);
  /// With newer versions of some of its files, for which `has_same_shape` holds. Every index stays as it is.
  Directory(const Directory& earlier, std::span<const PlainFilePtr> edited);

  std::span<const PlainFilePtr> files() const { return files_; }
  std::span<const Step> steps() const { return steps_; }
  std::ranges::iota_view<StepIndex, StepIndex> steps_in(std::string_view path) const;
  std::span<const PlainRelation> relations() const { return shapes_->relations; }
  /// Whether any statement gives a list of columns. Only then is an undeclared table worth a warning.
  bool declares_tables() const { return shapes_->declares_tables; }

  Fingerprint folders_fingerprint() const { return shapes_->folders_fingerprint; }

  TableMatch find_table(StepIndex reader, std::span<const Name> parts) const;
  /// For a reader outside the project.
  TableMatch find_table(std::span<const Name> parts) const;
  /// The last parts of the names that a table can be found by.
  std::vector<Name> table_names() const;

 private:
  /// All that follows from the files' shapes. Directories share it once it is complete.
  struct Shapes {
    std::vector<PlainRelation> relations;
    std::unordered_map<Name, std::vector<PlainRelationIndex>> by_last_part;
    /// For each ALTER of a relation that its own file does not create, the versions that it starts from.
    std::unordered_map<StepIndex, std::vector<StepIndex>> altered_versions;
    std::unordered_set<Name> folders;  ///< The names of all that hold a file, at any depth.
    Fingerprint folders_fingerprint = 0;
    bool declares_tables = false;
  };

  void add_steps(const PlainFile& file);
  void add_file_models();
  void add_created_relation(StepIndex step, std::span<const Name> parts, bool is_temporary);
  void add_changed_relation(StepIndex step);
  void settle_versions(PlainRelation& relation);
  void assign_ids();

  PlainRelationIndex add_relation(PlainRelation relation);
  void attach(StepIndex step, PlainRelationIndex relation);
  std::span<const PlainRelationIndex> named(Name last_part) const;
  bool is_in_other_folder(const PlainRelation& relation, const QualifiedName& name) const;
  TableMatch match_name(const Step* reader, const QualifiedName& name) const;
  std::vector<StepIndex> versions_seen(StepIndex reader, const PlainRelation& relation) const;

  std::vector<PlainFilePtr> files_;
  std::vector<Step> steps_;
  std::shared_ptr<Shapes> shapes_;
};

/// Whether two versions of a file make and change the same relations in the same way, whatever they read.
bool has_same_shape(const PlainFile& left, const PlainFile& right);

}  // namespace headwater::plain
