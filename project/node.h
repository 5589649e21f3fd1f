#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/hash.h"
#include "base/name.h"
#include "base/source_file.h"
#include "project/json.h"

namespace headwater::semantic {
struct Schema;
}

namespace headwater::project {

enum class NodeKind : std::uint8_t {
  kModel,
  kSnapshot,
  kSeed,
  kSource,
  kTest,
  kAnalysis,
  kExposure,
  kFunction,
  kOperation,  ///< An `on-run-start` or `on-run-end` hook.
  kUnitTest,
  kSemanticModel,
  kMetric,
  kSavedQuery,
};

/// dbt's `resource_type`, which also starts a node's id.
std::string_view kind_name(NodeKind kind);

enum class Language : std::uint8_t { kNone, kSql, kPython };

/// One node's mention of another.
struct Reference {
  enum class Kind : std::uint8_t {
    kRef,
    kSource,
    kMetric,
    kMeasure,  ///< It means the semantic model that has the measure.
  };

  bool is_source() const { return kind == Kind::kSource; }

  Kind kind = Kind::kRef;
  Name scope;  ///< The source's name, or the package of a two-argument `ref`.
  Name name;
  std::string version;
  Location location;
};

/// A use of a generic test in YAML.
struct GenericTest {
  std::string name;                    ///< As written: `unique`, `dbt_utils.equality`.
  JsonPtr arguments = empty_object();  ///< Not rendered, so `to` is the text `ref('orders')`.
  JsonPtr config = empty_object();
  Location location;  ///< Its name.
  Span where;         ///< The filter in its config, in the same file.
  /// Where each scalar in its arguments is written, at any depth.
  std::vector<Span> argument_texts;
  bool quotes_column = false;  ///< Its macro gets the column's name in quotes.
  bool has_node = false;       ///< It has to be rendered, and so is a node of the project too.
  /// Where each scalar argument, or scalar item of a list argument, is written.
  std::vector<std::pair<std::string, Location>> argument_locations;
};

struct Constraint {
  std::string type;                  ///< `not_null`, `primary_key` and so on.
  std::vector<std::string> columns;  ///< Empty for the constraint of one column.
  std::string expression;
  /// What a foreign key refers to: a `ref` or `source`, and its columns.
  std::string to;
  std::vector<std::string> to_columns;
  Location location;
  std::vector<Span> column_texts;  ///< Where `columns` and `expression` are written, in the same file.
};

/// One scalar in the value of a setting, as a YAML entry has it.
struct WrittenSetting {
  Name key;
  Span span;
};

/// A column as YAML describes it.
struct DocumentedColumn {
  Name name;
  bool quote = false;
  std::string data_type;    ///< Empty where none is given.
  std::string description;  ///< With `doc()` blocks filled in.
  std::vector<std::string> tags;
  JsonPtr meta = empty_object();
  std::vector<Constraint> constraints;
  std::vector<GenericTest> tests;
  Span name_span;  ///< Both in the file of `Node::properties`.
  Span data_type_span;
};

/// Where a source's table lies, with dbt's defaults applied. Each part may hold a hole.
struct SourceTable {
  Name source_name;
  std::string database;
  std::string schema;
  std::string identifier;
  bool names_database = false;  ///< Else `database` is the target's.
  /// What the source's `quoting` says. The adapter decides the rest.
  std::optional<bool> quote_database;
  std::optional<bool> quote_schema;
  std::optional<bool> quote_identifier;
  std::string loader;
  std::string loaded_at_field;
  JsonPtr source_meta = empty_object();
  JsonPtr external = empty_object();
};

/// What a front end keeps of a node whose SQL it writes itself, such as a generic test. Each kind of node has
/// its own subclass.
struct Declaration {
  virtual ~Declaration() = default;

  Fingerprint fingerprint = 0;  ///< Of all that the subclass holds, but for the positions.
};

/// One resource of a dbt project, enabled or not. Several may share an id, if at most one ends up enabled.
struct Node {
  Name id;  ///< dbt's `unique_id`.
  NodeKind kind = NodeKind::kModel;
  Language language = Language::kNone;
  Name name;  ///< What `ref` asks for; for a source, its table's name.
  Name package;
  std::vector<std::string> fqn;
  /// Of the file that defines it, relative to the project's root.
  std::string path;
  /// Where dbt's `original_file_path` (within the package) and `path` (within `models/`, say) start in it.
  std::uint32_t package_path_offset = 0;
  std::uint32_t resource_path_offset = 0;
  /// dbt's `original_file_path`, where that is no part of `path`: for a folder outside of the package.
  std::string outside_path;

  /// The template: a whole file or a snapshot's block, or a Python model's text. A snapshot defined in YAML
  /// has a made-up file, which holds the `relation` at its real line and column. No file for a node without
  /// code, or one whose file cannot be read, which has been reported.
  Location sql;
  /// Where to point at the node itself: its name in YAML or in its block, or else the start of its file.
  Location definition;
  /// Its name in the YAML entry that describes it, if there is one.
  Location properties;

  /// From the `dbt_project.yml` of its own package and from its YAML entry, without dbt's defaults. Keys have
  /// no `+`. See `final_config`.
  JsonPtr config = empty_object();
  /// Where the entry sets its part of that, in the file of `properties`. The strongest comes first.
  std::vector<WrittenSetting> written_config;
  /// What the root project sets for this node of a package.
  JsonPtr config_overrides = empty_object();

  std::string description;
  std::vector<DocumentedColumn> columns;
  std::vector<Constraint> constraints;
  std::vector<GenericTest> tests;     ///< Those of the whole table.
  std::vector<Reference> references;  ///< Those that are known without rendering.
  std::shared_ptr<const Declaration> declaration;

  /// Empty unless the model is versioned. Its default alias is then `<name>_v<version>`.
  std::string version;
  std::string latest_version;
  /// Set for a source alone.
  std::shared_ptr<const SourceTable> source;
  /// The rest of an exposure's or function's YAML entry: `type`, `owner`; `arguments`, `returns`.
  JsonPtr details = empty_object();

  /// Set for every seed, source and Python model. It is open where the columns are only described.
  std::shared_ptr<const semantic::Schema> schema;
  bool is_imported = false;  ///< `schema` is what `headwater sources import` has kept.
  /// What `catalog.json` lists for this id, closed; null where it has nothing. It may be stale.
  std::shared_ptr<const semantic::Schema> catalog_schema;

  /// Of everything above but the text of `sql` and the positions.
  Fingerprint fingerprint = 0;

  /// What dbt refuses in the node's YAML, but only if the node turns out to be enabled.
  std::vector<Diagnostic> refusals;

  std::string_view original_file_path() const {
    return outside_path.empty() ? std::string_view(path).substr(package_path_offset) : outside_path;
  }
  std::string_view resource_path() const { return std::string_view(path).substr(resource_path_offset); }
};

using NodePtr = std::shared_ptr<const Node>;
/// In `Project::nodes`.
using NodePosition = std::uint32_t;

Fingerprint compute_fingerprint(const Node& node);
/// Of the part that decides whether a reference means the node, and how its name is then quoted.
Fingerprint identity_fingerprint(const Node& node);

/// Versions compare as numbers if both are, and else as text.
bool is_older_version(std::string_view version, std::string_view other);

}  // namespace headwater::project
