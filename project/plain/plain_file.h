#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "base/source_file.h"
#include "parser/parse.h"
#include "semantic/bind.h"

namespace headwater::project {

/// A file of a plain SQL project, parsed.
struct PlainFile {
  SourceFilePtr source;
  parser::Script script;
  /// Those of the script, with an INSERT ALL once for each table that it feeds.
  std::vector<const ast::Statement*> statements;
  std::vector<semantic::StatementOutline> outlines;  ///< One for each of them.

  /// Which table of an INSERT ALL the statement at that position stands for.
  std::size_t target_at(std::size_t position) const;
};

using PlainFilePtr = std::shared_ptr<const PlainFile>;

PlainFilePtr parse_plain_file(SourceFilePtr source, const semantic::Dialect& dialect);

}  // namespace headwater::project
