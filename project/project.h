#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/name.h"
#include "base/source_file.h"
#include "base/unknown.h"
#include "project/json.h"
#include "project/node.h"
#include "project/settings.h"

namespace headwater::semantic {
class Dialect;
}

namespace headwater::project {

inline constexpr std::string_view kDbtProjectFile = "dbt_project.yml";
/// The value of an environment variable whose name starts so is never printed, and never loaded.
inline constexpr std::string_view kSecretPrefix = "DBT_ENV_SECRET";
/// What stands in its place.
inline constexpr std::string_view kSecretMask = "*****";

using Environment = std::map<std::string, std::string, std::less<>>;

/// dbt's `target`. The name, database and schema may hold a hole.
struct Target {
  std::string name;
  std::string type;  ///< The adapter as it was named, so `spark` or `athena` too. It decides dispatch.
  std::string database;
  std::string schema;
  /// All that a template sees as `target`, the four above included. Holds no credentials.
  JsonPtr values = empty_object();
};

/// The root project or an installed package.
struct Package {
  Name name;
  std::string folder;  ///< Relative to the project's root; empty for the root project.
  /// What `var` gives in this package's nodes, with `--vars` and scopes applied. As in dbt, the values are
  /// not rendered: a string that holds Jinja is rendered when it is read.
  JsonPtr vars = empty_object();
  /// The files of `macro-paths` and of `tests/generic`, by path.
  std::vector<SourceFilePtr> macro_files;
};

/// A project as it lies on disk, before any template of a node is rendered. Immutable once loaded.
struct Project {
  bool is_dbt = false;
  const semantic::Dialect* dialect = nullptr;
  Settings settings;
  /// Of a plain project: the paths of its SQL files, sorted, without the excluded ones.
  std::vector<std::string> sql_files;
  /// Sorted.
  std::vector<Diagnostic> diagnostics;

  // The rest is for dbt projects, though a plain one has a target and an environment too.

  Target target;
  /// With `kSecretMask` for the value of each secret.
  Environment environment;
  /// The root project, then the others by name.
  std::vector<Package> packages;
  /// As `packages.yml` names them: `dbt-labs/dbt_utils`, a git URL or a folder.
  std::vector<std::string> missing_packages;
  /// The root project's `dispatch`: the packages to search for each macro namespace.
  std::map<std::string, std::vector<std::string>, std::less<>> dispatch;
  /// The root project's `quoting` and `flags`.
  JsonPtr quoting = empty_object();
  JsonPtr flags = empty_object();
  /// The definitions in `selectors.yml`, by name.
  JsonPtr selectors = empty_object();
  /// By package, and in a fixed order within it. A revision shares those that it did not make again.
  std::vector<NodePtr> nodes;
  /// The same, sorted by path.
  std::vector<NodePosition> nodes_by_path;
  /// The unset variables that `diagnostics` already warns of.
  std::set<std::string, std::less<>> unset_vars;
  std::set<std::string, std::less<>> unset_env_vars;
  /// The files that may declare nodes but could not be understood.
  std::vector<SourceFilePtr> broken_files;

  const Package& root() const { return packages.front(); }
  const Package* find_package(Name name) const;
  /// Those that the file defines, in their order.
  std::span<const NodePosition> nodes_in(std::string_view path) const;
  /// Those that have their entry in this YAML file.
  std::vector<std::reference_wrapper<const Node>> nodes_described_in(std::string_view path) const;
  /// Why a model or source table of this name may exist though no node has it: a package is missing, or a
  /// broken file mentions it. A `ref` or `source` to it is then an open relation, and no error.
  std::optional<UnknownReason> excuse_for_missing(std::string_view name) const;
};

using ProjectPtr = std::shared_ptr<const Project>;

}  // namespace headwater::project
