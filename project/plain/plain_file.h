#pragma once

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
  std::vector<semantic::StatementOutline> outlines;  ///< One for each statement.
};

using PlainFilePtr = std::shared_ptr<const PlainFile>;

PlainFilePtr parse_plain_file(SourceFilePtr source, const semantic::Dialect& dialect);

}  // namespace headwater::project
