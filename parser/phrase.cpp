#include "parser/phrase.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "base/text.h"
#include "parser/syntax_data.h"

namespace headwater::parser {
namespace {

Symbol kind_of_class(std::string_view name) {
  if (name == "$name") return sym::IDENT;
  if (name == "$end") return sym::END_OF_TEXT;
  return find_symbol(to_upper(name.substr(1)));
}

}  // namespace

Symbol find_symbol(std::string_view name) {
  const auto* const found = std::ranges::find(kSymbolNames, name);
  if (found == std::end(kSymbolNames)) throw std::logic_error("the grammar has no " + std::string(name));
  return static_cast<Symbol>(found - std::begin(kSymbolNames));
}

Phrase::Phrase(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line);
  symbol_ = find_symbol(words.front());
  bool lookahead = false;
  for (const std::string_view word : std::span(words).subspan(1)) {
    if (word == "/") {
      lookahead = true;
    } else {
      elements_.push_back(read_element(word));
      elements_.back().lookahead = lookahead;
    }
  }
}

Phrase::Element Phrase::read_element(std::string_view text) {
  Element element;
  element.optional = text.ends_with('?');
  if (element.optional) text.remove_suffix(1);
  while (!text.empty()) {
    const bool is_mark = text.starts_with('\'');
    const std::string_view choice = text.substr(0, is_mark ? text.find('\'', 1) + 1 : text.find('|'));
    if (choice.starts_with('$')) {
      element.kinds.push_back(kind_of_class(choice));
    } else {
      element.keys.emplace_back(is_mark ? choice.substr(1, choice.size() - 2) : choice);
    }
    text.remove_prefix(std::min(text.size(), choice.size() + 1));
  }
  return element;
}

std::vector<Name> Phrase::first_keys() const {
  std::vector<Name> keys;
  for (const Element& element : elements_) {
    keys.insert(keys.end(), element.keys.begin(), element.keys.end());
    if (!element.optional) break;
  }
  return keys;
}

bool Phrase::Element::accepts(const Syntax& syntax, const Token& token) const {
  return std::ranges::contains(keys, token.key()) || std::ranges::any_of(kinds, [&](Symbol kind) {
           return kind == sym::IDENT ? token.is_name() && !syntax.word(token).reserved : kind == token.kind;
         });
}

Phrase::Match Phrase::match(const Syntax& syntax, const Token* first) const {
  Match match;
  for (const Element& element : elements_) {
    // The marks of an operator have no space between them.
    const bool is_apart =
        symbol_ == sym::OPERATOR && match.seen > 0 && !first[match.seen - 1].touches(first[match.seen]);
    if (!is_apart && element.accepts(syntax, first[match.seen])) {
      ++match.seen;
      if (!element.lookahead) ++match.taken;
    } else if (!element.optional) {
      return {};
    }
  }
  return match;
}

Phrase::Beginning Phrase::beginning(const Syntax& syntax, const Token* first) const {
  std::uint16_t taken = 0;
  for (const Element& element : elements_) {
    if (element.accepts(syntax, first[taken])) {
      ++taken;
    } else if (!element.optional) {
      return element.lookahead || !element.kinds.empty() ? Beginning() : Beginning{taken, element.keys};
    }
  }
  return {};
}

}  // namespace headwater::parser
