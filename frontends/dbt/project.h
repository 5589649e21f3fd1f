#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "frontends/dbt/load/entries.h"
#include "frontends/dbt/release.h"
#include "frontends/dbt/vocabulary.h"
#include "project/project.h"
#include "project/yaml/document.h"

namespace headwater::dbt {

inline constexpr std::string_view kDbtProjectFile = "dbt_project.yml";
/// dbt refuses a project whose file is called so. It is still no plain SQL.
inline constexpr std::string_view kMisnamedDbtProjectFile = "dbt_project.yaml";

struct Project : project::Project {
  /// The `dbt_project.yml` of each of `packages`.
  std::vector<YamlDocumentPtr> project_files;
  /// The other projects of a dbt Mesh, from `dependencies.yml`. Their models are never here.
  std::vector<Name> mesh_projects;

  /// The version or revision of each package that the project asks for or has locked, by how it is named.
  std::vector<std::pair<std::string, std::string>> package_versions;

  /// The root project's `dispatch`: the packages to search for each macro namespace.
  std::map<std::string, std::vector<std::string>, std::less<>> dispatch;
  /// The root project's `quoting` and `flags`.
  JsonPtr quoting = empty_object();
  JsonPtr flags = empty_object();
  Release release;
  /// The packages that let others read only their public models.
  std::vector<Name> restricted_packages;
  Entries entries;
  /// Those of `--vars`, and of the setting that stands in for it.
  JsonPtr flag_vars = empty_object();

  const Package& root() const { return packages.front(); }

  /// Why a model or source table may exist though no node has its name: it is another project's, a package is
  /// missing, or a broken file mentions it. The `ref` or `source` is then an open relation, and no error.
  std::optional<UnknownReason> excuse_for_missing(const Reference& reference) const;
};

/// The node's template in this version of its file. It has no file if it is no longer there.
Location template_in(const SourceFilePtr& file, const Node& node);

using ProjectPtr = std::shared_ptr<const Project>;

}  // namespace headwater::dbt
