#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/lexeme.h"
#include "base/problem.h"
#include "parser/syntax.h"

namespace headwater::dbt {

// What the tokens of a statement tell where the grammar passes over it. None of them is a comment, and there
// is at least one.

using Tokens = std::span<const Lexeme>;

/// Those of a whole text, to which they refer.
std::vector<Lexeme> tokens_of(std::string_view text, const parser::Syntax& syntax);

/// The columns that an index, a key, a comment or an ALTER names, and which must exist.
struct NamedColumns {
  Tokens table;  ///< With the dots between its parts.
  std::vector<Lexeme> columns;
};
std::optional<NamedColumns> named_columns(Tokens statement);

/// `declare a, b type default value`. The type and the value may be empty.
struct VariableDeclaration {
  Tokens names;  ///< With the commas between them.
  Span type;
  Span value;
};
std::optional<VariableDeclaration> as_declaration(Tokens statement);

/// Whether it starts as one of the statements that our grammar knows in full, so that a syntax error in it is
/// the author's.
bool is_query_or_change(Tokens statement);

/// For a statement whose first word is a common one misspelt.
std::optional<Problem> misspelt_start(Tokens statement);

/// A mistake in the first words of CREATE TABLE, VIEW or SCHEMA, which all engines spell alike.
std::optional<Problem> broken_create(Tokens statement);

}  // namespace headwater::dbt
