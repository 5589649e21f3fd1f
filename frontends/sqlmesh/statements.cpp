#include "frontends/sqlmesh/statements.h"

#include <algorithm>

#include "base/words.h"
#include "frontends/sqlmesh/tokens.h"

namespace headwater::sqlmesh {
namespace {

using Kind = Statement::Kind;

bool is_any(const Lexeme& token, std::string_view words) {
  return std::ranges::any_of(split_words(words), [&](std::string_view word) { return token.is(word); });
}

Kind kind_of(const Lexeme& first) {
  if (first.is("model")) return Kind::kModel;
  if (first.is("audit")) return Kind::kAudit;
  if (is_any(first, "select with from ( values pivot unpivot @with @union")) return Kind::kQuery;
  return first.text.starts_with('@') && !first.is("@def") ? Kind::kMacroCall : Kind::kOther;
}

/// Reads up to the end of the code, or of the first block of Jinja, which is no SQL to the lexer. Gives where
/// it has stopped.
std::uint32_t read_statements(const Location& code, const parser::Syntax& syntax,
                              std::vector<Statement>& statements) {
  const std::string_view text = code.file->text();
  std::vector<Lexeme> tokens = scan_with_macros(text, code.span, syntax);
  std::erase_if(tokens, [](const Lexeme& token) { return token.kind == Lexeme::Kind::kComment; });
  std::uint32_t start = code.span.begin;
  for (auto first = tokens.begin(); first != tokens.end();) {
    const auto end = std::find_if(first, tokens.end(), [](const Lexeme& token) { return token.is(";"); });
    const std::uint32_t after = end == tokens.end() ? code.span.end : end->span.end;
    if (is_any(*first, "jinja_query_begin jinja_statement_begin")) {
      const std::vector<Span> marks = find_word(text, {after, code.span.end}, "jinja_end");
      const Span mark = marks.empty() ? span_at(code.span.end, 0) : marks.front();
      statements.push_back({first->is("jinja_query_begin") ? Kind::kQuery : Kind::kOther,
                            {code.file, {after, mark.begin}},
                            first->span,
                            true});
      return mark.end;
    }
    if (first != end && !is_any(*first, "on_virtual_update_begin on_virtual_update_end"))
      statements.push_back({kind_of(*first), {code.file, {start, (end - 1)->span.end}}, first->span});
    start = after;
    first = end == tokens.end() ? end : end + 1;
  }
  return code.span.end;
}

}  // namespace

std::vector<Statement> split_statements(const Location& code, const parser::Syntax& syntax) {
  std::vector<Statement> statements;
  for (Location rest = code; !rest.span.empty();) rest.span.begin = read_statements(rest, syntax, statements);
  return statements;
}

}  // namespace headwater::sqlmesh
