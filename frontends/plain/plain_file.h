#pragma once

#include <memory>
#include <vector>

#include "engine/front_end.h"
#include "parser/parse.h"
#include "semantic/bind.h"

namespace headwater::plain {

/// A file of plain SQL, parsed. One that could not be has only its `error`.
struct PlainFile : engine::Outline {
  SourceFilePtr source;
  engine::RenderingPtr rendering;  ///< The text as it stands, or what its Jinja gives. All spans are in this.
  bool is_rendered = false;
  parser::Script script;
  /// Those of the script, with an INSERT ALL once for each table that it feeds.
  std::vector<const ast::Statement*> statements;
  std::vector<semantic::StatementSummary> summaries;  ///< One for each of them.
  /// What its CREATE FUNCTION statements declare, with their positions.
  std::vector<std::pair<std::size_t, std::shared_ptr<const semantic::UserFunction>>> functions;
  /// Those that belong to no statement.
  std::vector<engine::Finding> findings;

  Location place_of(Span span) const { return rendering->map.origin_of(span).location; }
  std::string_view text_of(Span span) const { return span.in(rendering->text); }
  /// Which table of an INSERT ALL the statement at that position stands for.
  std::size_t target_at(std::size_t position) const;
  /// The parser's problems from the start of that statement to the next one's.
  std::span<const Problem> problems_at(std::size_t position) const;
};

using PlainFilePtr = std::shared_ptr<const PlainFile>;

/// `vars` are for its Jinja.
PlainFilePtr parse_plain_file(SourceFilePtr source, const semantic::Dialect& dialect,
                              const project::Json& vars);
/// For statements that are rendered already. The result has no `source`.
std::shared_ptr<PlainFile> parse_statements(engine::RenderingPtr rendering, const semantic::Dialect& dialect);

}  // namespace headwater::plain
