#pragma once

#include <deque>
#include <map>
#include <string>

#include "frontends/sqlmesh/config.h"
#include "frontends/sqlmesh/statements.h"
#include "jinja/macro_file.h"

namespace headwater::sqlmesh {

/// An `AUDIT (...)` block, and the query after it.
struct Audit {
  Statement header;
  std::vector<Statement> definitions;  ///< Such as `@DEF(...)`.
  Statement query;
};

/// By their names in lower case.
using Audits = std::map<std::string, Audit, std::less<>>;

/// All that a model's file may use from outside of it. Immutable once loaded.
struct Library {
  Config config;
  std::deque<jinja::Macro> jinja_macros;
  StringSet python_macros;  ///< Their names, in lower case.
  Audits audits;
  bool may_lack_audits = false;  ///< A file of audits could not be understood.
  Fingerprint fingerprint = 0;
  /// For the seeds.
  std::shared_ptr<const FileSource> files;
};

using LibraryPtr = std::shared_ptr<const Library>;

}  // namespace headwater::sqlmesh
