#pragma once

#include <array>
#include <expected>
#include <string>
#include <string_view>

#include "project/file_cache.h"
#include "project/load.h"

namespace headwater::sqlmesh {

inline constexpr std::array<std::string_view, 5> kConfigFiles = {"config.yaml", "config.yml", "config.py",
                                                                 "sqlmesh.yaml", "sqlmesh.yml"};

/// What a project's config says, for the gateway in use.
struct Config {
  const semantic::Dialect* dialect = nullptr;  ///< Of the models that name none.
  std::string engine;                          ///< The connection's type. Empty if it is not known.
  std::string gateway;
  Name catalog;                ///< The connection's default. Empty if it is not known.
  project::JsonPtr variables;  ///< By their names in lower case.
  std::string default_kind;
  bool infers_names = false;
  std::vector<std::string> ignored;  ///< Patterns of paths.
};

/// Sets the project's dialect too. `vars` win over the config's variables.
std::expected<Config, Diagnostic> read_config(project::Project& project, project::FileCache& files,
                                              const project::LoadOptions& options, const project::Json& vars);

/// Ours for one of sqlglot's dialects or SQLMesh's engines, as it is transpiled. Null if we have none.
const semantic::Dialect* dialect_named(std::string_view name);

}  // namespace headwater::sqlmesh
