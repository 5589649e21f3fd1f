#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/hash.h"
#include "base/unknown.h"
#include "frontends/dataform/sqlx.h"
#include "project/json.h"

namespace headwater::dataform {

/// A file at this path is a view unless it says otherwise. See `project::Kind`.
inline constexpr std::string_view kSnippetPath = "definitions/headwater_snippet.sqlx";

/// What the scripts have made of one action.
struct CompiledAction {
  project::JsonPtr outline;  ///< See `host.outline` in api/compile.js.
  project::JsonPtr result;   ///< See `host.compile`. Null if that has failed.
  std::optional<UnknownReason> failure;
  std::optional<Diagnostic> error;
  Location entry;  ///< In actions.yaml, for one that is defined there.
};

struct CompiledFile {
  SourceFilePtr file;
  std::optional<Sqlx> sqlx;
  std::vector<CompiledAction> actions;
  std::vector<Diagnostic> diagnostics;
  Fingerprint fingerprint = 0;  ///< Of all of this but the file's own text.
};

struct Compilation {
  std::map<std::string, CompiledFile, std::less<>> files;  ///< Those that define actions.
  std::vector<Diagnostic> diagnostics;                     ///< Those of the other files.
  /// Set if some code could not be run, and may have defined more actions.
  bool may_lack_actions = false;
  std::vector<std::string> action_names;
};

/// All that a compilation depends on.
struct Sources {
  project::JsonPtr project_config;
  std::vector<std::string> paths;  ///< The files below `includes/` and `definitions/`, sorted.
  std::int64_t now = 0;            ///< In seconds since 1970.
  /// Null for a file that is not there.
  std::function<SourceFilePtr(const std::string&)> read;
};

/// Runs all of a project's JavaScript, in one sandbox and in Dataform's order, since files may share state.
Compilation compile_project(const Sources& sources);

/// The line of the innermost call that a stack of JavaScript has in the file, without its indentation.
std::optional<Span> line_in(const SourceFile& file, std::string_view stack);
/// The `${...}` at that position among those of the file.
std::optional<Span> call_at(const CompiledFile& compiled, int position);

}  // namespace headwater::dataform
