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

bool starts_with_phrase(Tokens tokens, const Syntax& syntax, std::initializer_list<Symbol> symbols) {
  return std::ranges::any_of(syntax.word(tokens.front()).phrases, [&](const Phrase* phrase) {
    return std::ranges::contains(symbols, phrase->symbol()) &&
           phrase->match(syntax, tokens.data()).taken != 0;
  });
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
    if (is_any(token, {"table", "view", "function", "macro", "aggregate"})) return Treatment::kNone;
    if (syntax.word(token).as_object != Treatment::kNone) return syntax.word(token).as_object;
    if (token.kind != sym::IDENT) break;
  }
  return Treatment::kSkipped;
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
  if (first.is("create") || first.is("with")) {
    // Snowflake's `with p as procedure ... call p()` has the word in fourth place.
    constexpr std::size_t kHeadWords = 7;
    const Tokens head = plain.first(std::min(plain.size(), kHeadWords));
    const auto head_has = [&](std::string_view word) {
      return std::ranges::any_of(head, [&](const Token& token) { return token.is(word); });
    };
    if (first.is("with")) {
      if (head.size() > 3 && head[3].is("procedure"))
        return {size_with_blocks(tokens, syntax), Treatment::kUnfollowed};
      return {starts_with_phrase(tokens, syntax, {sym::WITH_FUNCTION}) ? size_with_blocks(tokens, syntax)
                                                                       : plain.size()};
    }
    const Treatment treatment = treatment_of_create(plain, syntax);
    const bool has_body = treatment == Treatment::kUnfollowed || head_has("function");
    return {has_body ? size_with_blocks(tokens, syntax) : plain.size(), treatment};
  }
  if (first.is("execute") && syntax.has(Feature::kScripting)) {
    return {size_with_blocks(tokens, syntax), Treatment::kUnfollowed};
  }
  if (starts_with_phrase(tokens, syntax, {sym::ALTER, sym::DROP, sym::USE, sym::SEARCH_PATH}))
    return {plain.size()};
  return {plain.size(), syntax.word(first).as_statement};
}

}  // namespace headwater::parser
