#include "parser/lex/statements.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace headwater::parser {
namespace {

bool is_any(const Token& token, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, token.key().text());
}

bool ends_statement(const Token& token) {
  return token.kind == sym::SEMICOLON || token.kind == sym::CLIENT_COMMAND || token.kind == sym::END_OF_TEXT;
}

/// A BEGIN that starts a block, not a transaction.
bool begins_block(const Token* token) {
  return token->is("begin") && !ends_statement(token[1]) && token[1].kind == sym::IDENT &&
         !is_any(token[1], {"transaction", "tran", "work", "name", "isolation", "read", "as", "from"});
}

/// The size of a statement that may hold blocks.
std::size_t size_with_blocks(Tokens tokens, const Syntax& syntax) {
  std::vector<bool> open_blocks;  // True for those that hold statements, false for a CASE expression.
  bool at_statement = true;
  bool awaits_begin = false;
  for (std::size_t index = 0;; ++index) {
    const Token& token = tokens[index];
    if (token.kind == sym::END_OF_TEXT) return index;
    if (ends_statement(token) && open_blocks.empty() && !awaits_begin) return index;
    if (index > 0 && tokens[index - 1].kind == sym::DOT) continue;
    if (token.is("end") && !open_blocks.empty()) {
      const bool ends_statements = open_blocks.back();
      if (!ends_statements || at_statement || syntax.word(tokens[index + 1]).starts_block)
        open_blocks.pop_back();
      if (ends_statements && syntax.word(tokens[index + 1]).starts_block) ++index;
    } else if (begins_block(&token)) {
      open_blocks.push_back(true);
      awaits_begin = false;
    } else if (token.is("case") || (at_statement && syntax.word(token).starts_block)) {
      open_blocks.push_back(at_statement);
    } else if (token.is("declare") && open_blocks.empty()) {
      awaits_begin = syntax.has(Feature::kDeclareSections);
    }
    const bool in_expression = !open_blocks.empty() && !open_blocks.back();
    at_statement = !in_expression && (token.kind == sym::SEMICOLON || token.kind == sym::COLON ||
                                      is_any(token, {"begin", "atomic", "then", "else", "do", "repeat"}) ||
                                      (token.is("loop") && at_statement));
  }
}

/// By the first word that names a kind of object. Tables, views and functions are for the grammar.
Treatment treatment_of_create(Tokens statement, const Syntax& syntax) {
  for (const Token& token : statement) {
    if (syntax.spells(token, {sym::FUNCTION})) return Treatment::kRoutine;
    if (syntax.spells(token, {sym::RELATION})) return Treatment::kNone;
    if (syntax.word(token).as_object != Treatment::kNone) return syntax.word(token).as_object;
    if (token.kind == sym::HOLE) return Treatment::kUnfollowed;
    if (token.kind != sym::IDENT || token.is("as") || token.is("on") || token.is("for")) break;
  }
  return Treatment::kSkipped;
}

/// Snowflake's `->>`, which hands one statement's result to the next.
bool is_flow_operator(const Token& arrow) {
  const Token* const next = &arrow + 1;
  return next->kind == sym::GT && arrow.is("->") && next[1].kind == sym::IDENT;
}

bool starts_script(Tokens tokens, const Syntax& syntax) {
  if (!syntax.has(Feature::kScripting)) return false;
  const bool is_label = tokens[0].is_name() && tokens[1].kind == sym::COLON;
  return is_label || begins_block(tokens.data()) || syntax.word(tokens[0]).starts_block ||
         tokens[0].is("declare");
}

}  // namespace

StatementOutline outline_statement(Tokens tokens, const Syntax& syntax) {
  const Token& first = tokens.front();
  if (first.kind == sym::CLIENT_COMMAND) return {1, Treatment::kSkipped};
  if (starts_script(tokens, syntax)) return {size_with_blocks(tokens, syntax), Treatment::kUnfollowed};

  const Tokens plain(tokens.begin(), std::ranges::find_if(tokens, ends_statement));
  if (syntax.spells(first, {sym::SKIPPED_STATEMENT})) return {plain.size(), Treatment::kSkipped};
  if (syntax.spells(first, {sym::WITH_FUNCTION})) return {size_with_blocks(tokens, syntax)};
  if (syntax.spells(first, {sym::UNFOLLOWED_STATEMENT}) ||
      (first.is("execute") && syntax.has(Feature::kScripting))) {
    return {size_with_blocks(tokens, syntax), Treatment::kUnfollowed};
  }
  if (first.is("create")) {
    const Treatment treatment = treatment_of_create(plain, syntax);
    const bool has_body = treatment == Treatment::kUnfollowed || treatment == Treatment::kRoutine;
    return {has_body ? size_with_blocks(tokens, syntax) : plain.size(), treatment};
  }
  if (syntax.has(Feature::kStages) && std::ranges::any_of(plain, is_flow_operator)) {
    return {plain.size(), Treatment::kUnfollowed};
  }
  if (syntax.spells(first, {sym::ALTER, sym::DROP, sym::USE, sym::SEARCH_PATH})) return {plain.size()};
  return {plain.size(), syntax.word(first).as_statement};
}

}  // namespace headwater::parser
