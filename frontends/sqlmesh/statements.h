#pragma once

#include <cstdint>
#include <vector>

#include "base/source_file.h"
#include "parser/syntax.h"

namespace headwater::sqlmesh {

/// A part of a file between semicolons, or a block of Jinja.
struct Statement {
  enum class Kind : std::uint8_t { kModel, kAudit, kQuery, kMacroCall, kOther };

  Kind kind;
  /// With the comments before it. Of a block of Jinja, what lies between its marks.
  Location code;
  Span first_word;
  bool is_jinja = false;
};

std::vector<Statement> split_statements(const Location& code, const parser::Syntax& syntax);

}  // namespace headwater::sqlmesh
