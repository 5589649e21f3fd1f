#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <deque>
#include <initializer_list>
#include <mutex>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "parser/ast_expr.h"
#include "parser/feature.h"
#include "parser/phrase.h"
#include "parser/syntax.h"

namespace headwater::parser {

/// What we do with a statement.
enum class Treatment : std::uint8_t {
  kNone,     ///< The grammar reads it.
  kRoutine,  ///< The grammar reads its signature. If it cannot, the statement is unfollowed, and no error.
  kSkipped,
  kUnfollowed,
};

/// What a dialect says of one word or mark.
struct Word {
  std::vector<const Phrase*> phrases;  ///< Those that can start with it.
  bool reserved = false;
  bool callable = false;
  bool label = false;
  bool bare_function = false;
  bool takes_lambda = false;
  bool literal_type = false;
  bool starts_block = false;
  Treatment as_statement = Treatment::kNone;
  Treatment as_object = Treatment::kNone;
  /// Precedence as an operator: higher binds tighter, and 0 is no such operator.
  std::uint8_t infix = 0;
  std::uint8_t prefix = 0;
  ast::Operator op = ast::Operator::kOther;
  Name spelling;
};

/// The precedence of the operators that are phrases, or that have no entry of their own.
struct Levels {
  std::uint8_t is = 0;
  std::uint8_t between = 0;
  std::uint8_t in = 0;
  std::uint8_t like = 0;
  std::uint8_t at = 0;
  std::uint8_t negation = 0;
  std::uint8_t other = 0;  ///< 0 unless any run of operator characters is an operator.
};

class Syntax {
 public:
  /// From the text of the dialect's own file, and of one that adds to it.
  Syntax(std::string_view name, std::string_view description, std::string_view more = {});

  std::string_view name() const { return name_; }
  bool has(Feature feature) const { return features_[static_cast<std::size_t>(feature)]; }
  const Levels& levels() const { return levels_; }
  bool allows_trailing_comma(Symbol rule) const { return trailing_commas_[rule]; }
  /// Whether the name may stand before a string, as in `date '2024-01-31'`.
  bool is_literal_type(Name name) const { return !lists_literal_types_ || word(name).literal_type; }

  /// 0, whose word is blank, if the dialect says nothing of `key`.
  std::uint16_t index_of(Name key) const {
    const auto found = indexes_.find(key);
    return found == indexes_.end() ? 0 : found->second;
  }
  const Word& word(Name key) const { return words_[index_of(key)]; }
  const Word& word(const Token& token) const { return words_[token.word]; }

  /// Whether one of the `symbols` is spelled from `token` on, wherever the parser may be.
  bool spells(const Token& token, std::initializer_list<Symbol> symbols) const;

  /// The token that a mark of one character is, all but its place.
  const Token& mark(char character) const { return marks_[static_cast<unsigned char>(character)]; }
  /// The same for any mark.
  Token make_mark(std::string_view text) const;
  /// The marks of several characters, longest first.
  const std::vector<std::string_view>& long_marks() const { return long_marks_; }

  /// The phrases that only other dialects have. Only errors need them, so they are read at first use.
  const std::vector<Phrase>& foreign_phrases() const;

 private:
  Word& add_word(Name key);
  void read(std::string_view description);
  void read_list(std::string_view list, std::string_view item);
  void read_operator(std::string_view item, std::uint8_t level);
  void add_phrases();
  void add_phrase(std::string_view line);

  std::string_view name_;
  std::vector<std::string_view> feature_names_;
  std::bitset<kValueCount<Feature>> features_;
  std::bitset<std::size(kSymbolNames)> trailing_commas_;
  bool lists_literal_types_ = false;
  Levels levels_;
  std::deque<Phrase> phrases_;
  mutable std::once_flag foreign_phrases_read_;
  mutable std::vector<Phrase> foreign_phrases_;
  std::vector<Word> words_{1};
  std::unordered_map<Name, std::uint16_t> indexes_;
  std::array<Token, 128> marks_;
  std::vector<std::string_view> long_marks_{"::", ":=", "=>"};
};

}  // namespace headwater::parser
