#include "parser/qualifiers.h"

#include "parser/lex/lexer.h"

namespace headwater::parser {

std::vector<std::vector<ast::Identifier>> find_qualifiers(std::string_view text, const Syntax& syntax) {
  const std::vector<Token> tokens = lex(text, syntax).tokens;
  std::vector<std::vector<ast::Identifier>> qualifiers;
  const auto qualifies = [&](std::size_t index) {
    return tokens[index].is_name() && tokens[index + 1].kind == sym::DOT;
  };
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (!qualifies(index)) continue;
    std::vector<ast::Identifier>& parts = qualifiers.emplace_back();
    for (; qualifies(index); index += 2)
      parts.push_back({.name = tokens[index].name, .span = tokens[index].span});
  }
  return qualifiers;
}

}  // namespace headwater::parser
