#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/file_source.h"
#include "base/words.h"
#include "engine/inspector.h"
#include "engine/snapshot.h"
#include "project/project.h"
#include "project/scan.h"
#include "semantic/resolved/tree.h"

namespace headwater::jinja {
class Macro;
}

namespace headwater::ide {

class TemplateSupport;

using engine::InspectedStatement;

/// A cursor, between two bytes of a file.
struct Cursor {
  SourceFilePtr file;
  std::uint32_t offset = 0;
};

struct TextEdit {
  Location location;
  std::string text;
};

/// A `{% docs %}` block.
struct DocsSymbol {
  Location name;
  Location body;
};

/// What one request of an editor sees: a snapshot, and files that may be newer. It remembers what it has read
/// and inspected, so one thread uses it, briefly.
class Analysis {
 public:
  /// The snapshot must have an inspector.
  Analysis(engine::SnapshotPtr snapshot, std::shared_ptr<const FileSource> files)
      : snapshot_(std::move(snapshot)), files_(std::move(files)) {}

  const engine::Snapshot& snapshot() const { return *snapshot_; }
  const engine::Inspector& inspector() const { return *snapshot_->inspector; }
  const project::Project& project() const { return *snapshot_->project; }
  const semantic::Dialect& dialect() const { return *project().dialect; }

  /// The newest text, or null if it cannot be read.
  SourceFilePtr file(const std::string& path);
  const std::shared_ptr<const FileSource>& files() const { return files_; }
  project::ScannedSql scan(const SourceFilePtr& file) const {
    return project::scan_sql({file, file->whole()}, project::sql_language_of(project()));
  }
  const engine::Inspection& inspect(const SourceFilePtr& file);
  /// Of the files whose SQL reads, makes or feeds the relation.
  std::vector<const engine::Inspection*> inspect_users_of(Name relation);
  /// The statement that names the relation's columns, or null.
  const InspectedStatement* defining_statement(const lineage::Relation& relation);

  /// Null in a project whose files hold nothing but SQL.
  const TemplateSupport* templates() const;
  /// The calls in the file's templates.
  std::vector<CallSite> template_calls(const SourceFile& file) const;
  /// The enabled node that has this id, or null.
  const project::Node* node(Name id) const;
  /// The one whose name comes last before that offset of a YAML file, or null.
  const project::Node* node_described_at(const std::string& path, std::uint32_t offset) const;
  /// Where the column is named outside of SQL.
  std::vector<Location> mentions_outside_sql(const lineage::ColumnName& column);

  const std::vector<DocsSymbol>& docs_blocks();

  /// Every file that may hold a template: code, macros and YAML.
  std::vector<SourceFilePtr> template_files();

 private:
  engine::SnapshotPtr snapshot_;
  std::shared_ptr<const FileSource> files_;
  std::map<std::string, SourceFilePtr> read_;
  std::map<SourceFilePtr, engine::Inspection> inspections_;
  std::optional<std::vector<DocsSymbol>> docs_blocks_;
};

inline const resolved::Tree& tree_of(const InspectedStatement& statement) { return *statement.bound->tree; }
inline Origin origin_of(const InspectedStatement& statement, Span span) {
  return statement.rendering->map.origin_of(span);
}
/// Where a cursor in the file lies in the statement's rendering, if it touches text that was printed there.
std::optional<std::uint32_t> rendered_offset(const InspectedStatement& statement, std::uint32_t offset);

/// How to write a stored name: in lower case if the dialect folds that to it, and in quotes if it needs them.
std::string as_identifier(const semantic::Dialect& dialect, Name stored);

/// The name itself, where `location` holds it in quotes.
Location without_quotes(Location location);

/// Orders by file and position, and drops repeats.
void sort_locations(std::vector<Location>& locations);

}  // namespace headwater::ide
