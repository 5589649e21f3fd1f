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

/// Follows the blocks that a statement opens and closes, since a `;` within one does not end the statement.
class BlockTracker {
 public:
  explicit BlockTracker(const Syntax& syntax) : syntax_(syntax) {}

  bool is_inside() const { return !open_.empty() || awaits_begin_; }

  /// Gives how many tokens it took: two for `end if` and its like, and otherwise one.
  std::size_t take(const Token* token) {
    std::size_t taken = 1;
    if (token->is("end") && !open_.empty()) {
      taken = close(token[1]);
    } else if (begins_block(token)) {
      open_.push_back(Block::kStatements);
      awaits_begin_ = false;
    } else if (token->is("case") || (at_statement_ && syntax_.word(*token).starts_block)) {
      open_.push_back(at_statement_ ? Block::kStatements : Block::kCaseExpression);
    } else if (token->is("declare") && open_.empty()) {
      awaits_begin_ = syntax_.has(Feature::kDeclareSections);
    }
    at_statement_ = (open_.empty() || open_.back() == Block::kStatements) && precedes_statement(*token);
    return taken;
  }

 private:
  enum class Block : std::uint8_t { kStatements, kCaseExpression };

  /// `next` follows an END. Within a statement, a lone `end` may also be a name, and closes no block.
  std::size_t close(const Token& next) {
    const bool is_expression = open_.back() == Block::kCaseExpression;
    const bool names_block = !is_expression && syntax_.word(next).starts_block;
    if (is_expression || at_statement_ || names_block) open_.pop_back();
    return names_block ? 2 : 1;
  }

  bool precedes_statement(const Token& token) const {
    return token.kind == sym::SEMICOLON || token.kind == sym::COLON || (token.is("loop") && at_statement_) ||
           is_any(token, {"begin", "atomic", "then", "else", "do", "repeat"});
  }

  const Syntax& syntax_;
  std::vector<Block> open_;
  bool at_statement_ = true;   ///< The next token would start a statement.
  bool awaits_begin_ = false;  ///< After DECLARE, where the declarations belong to the block that follows.
};

/// Where the bracket at `start` closes, beyond any `;`. Gives `start` if there is none, or it never does.
std::size_t closing_bracket(Tokens tokens, std::size_t start) {
  int depth = 0;
  for (std::size_t index = start; tokens[index].kind != sym::END_OF_TEXT && !tokens[index].is("create");
       ++index) {
    if (tokens[index].opens()) ++depth;
    if (tokens[index].closes()) --depth;
    if (depth <= 0) return index;
  }
  return start;
}

/// The size of a statement that may hold blocks.
std::size_t size_with_blocks(Tokens tokens, const Syntax& syntax) {
  BlockTracker blocks(syntax);
  std::size_t index = 0;
  while (tokens[index].kind != sym::END_OF_TEXT && (blocks.is_inside() || !ends_statement(tokens[index]))) {
    const bool is_member = index > 0 && tokens[index - 1].kind == sym::DOT;
    // The actions of PostgreSQL's CREATE RULE stand in brackets, with `;` between them.
    if (index > 0 && is_any(tokens[index - 1], {"do", "instead", "also"}))
      index = closing_bracket(tokens, index);
    index += is_member ? 1 : blocks.take(&tokens[index]);
  }
  return index;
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

/// The grammar reads a flow of two queries, and no other.
bool has_unfollowed_flow(Tokens statement) {
  const auto arrow = std::ranges::find_if(statement, is_flow_operator);
  if (arrow == statement.end()) return false;
  return !is_any(statement.front(), {"select", "with"}) || !is_any(arrow[2], {"select", "with"}) ||
         std::any_of(arrow + 1, statement.end(), is_flow_operator);
}

bool starts_script(Tokens tokens, const Syntax& syntax) {
  if (!syntax.has(Feature::kScripting)) return false;
  const bool is_label = tokens[0].is_name() && tokens[1].kind == sym::COLON;
  return is_label || begins_block(tokens.data()) || syntax.word(tokens[0]).starts_block ||
         tokens[0].is("declare");
}

}  // namespace

StatementExtent measure_statement(Tokens tokens, const Syntax& syntax) {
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
    if (syntax.spells(first, {sym::INSERT, sym::CREATE_AND_USE})) return {plain.size()};
    const Treatment treatment = treatment_of_create(plain, syntax);
    const bool has_body = treatment == Treatment::kUnfollowed || treatment == Treatment::kRoutine;
    return {has_body ? size_with_blocks(tokens, syntax) : plain.size(), treatment};
  }
  if (syntax.has(Feature::kFlowOperator) && has_unfollowed_flow(plain))
    return {plain.size(), Treatment::kUnfollowed};
  if (syntax.spells(first, {sym::ALTER, sym::DROP, sym::USE, sym::SEARCH_PATH})) return {plain.size()};
  return {plain.size(), syntax.word(first).as_statement};
}

}  // namespace headwater::parser
