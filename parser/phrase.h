#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "parser/lex/token.h"

namespace headwater::parser {

class Syntax;

/// One line of dialects/keywords.txt: a way to spell a token of the grammar.
class Phrase {
 public:
  struct Match {
    std::uint16_t taken = 0;  ///< How many tokens it stands for; 0 if it does not match.
    std::uint16_t seen = 0;   ///< With those that must follow.
  };

  explicit Phrase(std::string_view line);

  Symbol symbol() const { return symbol_; }
  /// The words and marks that it can start with.
  std::vector<Name> first_keys() const;
  Match match(const Syntax& syntax, const Token* first) const;

  /// A phrase that was begun and not finished, such as `group` without `by`.
  struct Beginning {
    std::uint16_t taken = 0;
    std::span<const Name> awaited;
  };
  Beginning beginning(const Syntax& syntax, const Token* first) const;

 private:
  struct Element {
    std::vector<Name> keys;
    std::vector<Symbol> kinds;  ///< IDENT stands for any name that is not reserved.
    bool optional = false;
    bool lookahead = false;

    bool accepts(const Syntax& syntax, const Token& token) const;
  };

  static Element read_element(std::string_view text);

  Symbol symbol_;
  std::vector<Element> elements_;
};

/// The token or the rule of that name in the grammar.
Symbol find_symbol(std::string_view name);

}  // namespace headwater::parser
