#pragma once

#include <array>
#include <cstdint>

#include "parser/lex/token.h"
#include "parser/read/automaton.h"
#include "parser/syntax_data.h"

namespace headwater::parser {

/// One token of the grammar, made of some of the lexer's.
struct Reading {
  Symbol symbol = sym::NONE;
  std::uint16_t token_count = 0;
};

/// Decides what the lexer's tokens are to the grammar. A word is a keyword only where the grammar can take
/// it, and where it could be a name as well, the next few tokens decide: `select offset from t`.
class Readings {
 public:
  Readings(Tokens tokens, const Syntax& syntax, CallStack& stack)
      : tokens_(tokens), syntax_(syntax), stack_(stack) {}

  /// NONE if the grammar can take the token at `index` in no way.
  Reading best(Position position, std::uint32_t index) const;
  /// How far the parser could get, reading from `index`: the first token that it cannot take, at most
  /// `horizon`. Having taken the end of the statement counts as `horizon`.
  std::uint32_t reach(Position position, std::uint32_t index, std::uint32_t horizon) const;
  /// The same, if it first takes `reading`, which the grammar must allow.
  std::uint32_t reach_with(Reading reading, Position position, std::uint32_t index,
                           std::uint32_t horizon) const;

  Tokens tokens() const { return tokens_; }
  const Syntax& syntax() const { return syntax_; }
  CallStack& stack() const { return stack_; }

 private:
  /// The readings that the grammar allows, likeliest first.
  class Candidates {
   public:
    void add(Reading reading, std::uint16_t rank = 0);
    bool empty() const { return size_ == 0; }
    std::span<const Reading> all() const { return std::span(readings_).first(size_); }

   private:
    static constexpr std::size_t kCapacity = 6;
    std::array<Reading, kCapacity> readings_;
    std::array<std::uint16_t, kCapacity> ranks_{};
    std::size_t size_ = 0;
  };

  Symbol only_reading(std::uint32_t index) const;
  Candidates candidates(Position position, std::uint32_t index) const;
  void add_phrases(Candidates& found, Position position, std::uint32_t index) const;
  void add_plain(Candidates& found, Position position, std::uint32_t index) const;
  void add_last_resort(Candidates& found, Position position, std::uint32_t index) const;
  bool is_name(std::uint32_t index) const;
  bool ends_name(const Token& token) const;
  bool follows_dangling_dot(std::uint32_t index) const;
  bool starts_query_operand(Position position, std::uint32_t index) const;
  std::uint16_t dashed_name_size(std::uint32_t index) const;

  Tokens tokens_;
  const Syntax& syntax_;
  CallStack& stack_;
};

}  // namespace headwater::parser
