#pragma once

#include <cstdint>
#include <expected>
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
#include "project/kind.h"
#include "project/node.h"
#include "project/settings.h"

namespace headwater::semantic {
class Dialect;
}

namespace headwater::project {

class CsvFiles;
class ImportedSchemas;

/// dbt lets only the profile and `packages.yml` read an environment variable whose name starts so.
inline constexpr std::string_view kSecretPrefix = "DBT_ENV_SECRET";

/// The warehouse that a project is built for. The name, database and schema may hold a hole.
struct Target {
  std::string name;
  std::string type;  ///< The adapter as it was named, so `spark` or `athena` too. It decides dispatch.
  std::string database;
  std::string schema;
  /// All that a template sees as `target`, the four above included. Holds no credentials.
  JsonPtr values = empty_object();

  /// How the target was chosen, so that the user can be told.
  enum class Choice : std::uint8_t {
    kNone,  ///< No profile has it, and none was asked for.
    kFlag,
    kSetting,
    kEnvironment,
    kProfileDefault,
    kSuitsDialect,  ///< The profile's default is of another dialect than the one that was asked for.
  };
  Choice choice = Choice::kNone;
  std::string profile_path;  ///< Of the `profiles.yml` that has it. Empty for none.
  /// The profile's other targets that are of another dialect: the adapter of each, by its name.
  std::map<std::string, std::string> other_adapters;
  std::optional<bool> ansi_mode;  ///< From the settings that the profile gives a Spark session.
};

/// The root project or an installed package.
struct Package {
  Name name;
  std::string folder;  ///< Relative to the project's root; empty for the root project.
  /// What `var` gives in this package's nodes, with `--vars` and scopes applied. As in dbt, the values are
  /// not rendered: a string that holds Jinja is rendered when it is read.
  JsonPtr vars = empty_object();
  /// Those of `model-paths` and the like, relative to the project's root.
  std::vector<std::string> resource_folders;
  /// The files of `macro-paths` and of `tests/generic`, by path.
  std::vector<SourceFilePtr> macro_files;
};

/// What all kinds of project have, as it lies on disk and before any template of a node is rendered. A front
/// end may keep more in a subclass. Immutable once loaded.
struct Project {
  const Kind* kind = nullptr;
  Name name;  ///< Empty for a project that has none.
  /// The one of the summary, and of each unit that names no other.
  const semantic::Dialect* dialect = nullptr;
  /// The project's own file that names the dialect, where no profile does.
  std::string dialect_file;
  Settings settings;
  Target target;  ///< Its name is empty in a kind of project that has no targets.
  /// See `without_credentials`.
  Environment environment;
  /// What the warehouse has listed of the tables that the project reads, and the data files that its SQL may
  /// name. Neither is null in a loaded project.
  std::shared_ptr<const ImportedSchemas> imported;
  std::shared_ptr<const CsvFiles> csv_files;
  /// The file that the setting of that name gives, or null.
  std::expected<SourceFilePtr, Diagnostic> baseline;

  /// The project itself, then the installed ones by name. Empty in a kind of project that has no packages.
  std::vector<Package> packages;
  /// By package, and in a fixed order within it. A revision shares those that it did not make again.
  std::vector<NodePtr> nodes;
  /// The same, sorted by path.
  std::vector<NodePosition> nodes_by_path;
  /// The files of code that define no node, such as the scripts of plain SQL. They are sorted by path.
  std::vector<SourceFilePtr> scripts;
  /// The definitions that `--selector` can name.
  JsonPtr selectors = empty_object();

  /// Sorted.
  std::vector<Diagnostic> diagnostics;
  /// The unset variables that `diagnostics` already warns of.
  std::set<std::string, std::less<>> unset_vars;
  std::set<std::string, std::less<>> unset_env_vars;
  /// The files that may declare nodes but could not be understood.
  std::vector<SourceFilePtr> broken_files;
  /// As the project names them: `dbt-labs/dbt_utils`, a git URL or a folder.
  std::vector<std::string> missing_packages;
  /// Set when the project has no models, and the likely cause is a slip in the setting that says where they
  /// are.
  std::optional<Diagnostic> lost_models;
  /// For a project that has nothing to check for any other reason.
  std::string help_if_empty;

  const Package* find_package(Name name) const;
  /// The installed package that holds the file, or null.
  const Package* installed_package_of(std::string_view path) const;
  /// Those that the file defines, in their order.
  std::span<const NodePosition> nodes_in(std::string_view path) const;
  /// Those that have their entry in this YAML file.
  std::vector<std::reference_wrapper<const Node>> nodes_described_in(std::string_view path) const;
};

using ProjectPtr = std::shared_ptr<const Project>;

}  // namespace headwater::project
