#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "base/problem.h"
#include "parser/read/readings.h"
#include "parser/read/tree.h"

namespace headwater::parser {

/// A statement as the grammar read it.
struct ReadStatement {
  std::vector<TreeNode> tree;
  std::vector<Problem> problems;
  /// Where text was skipped or made up for a syntax error, in order. It reaches from the token before to the
  /// one after.
  std::vector<Span> damage;
  /// The holes beside an operand, in order. They may hold operators, or the rest of a list.
  std::vector<Span> loose_holes;
  bool failed_at_hole = false;  ///< An error came where a hole may have caused it.
  bool too_deep = false;
};

/// The parser's source of tokens, which also records its tree. It knows where in the grammar the parser is,
/// and only ever hands out a token that fits there: on a syntax error it reports it, and repairs the text.
class Reader {
 public:
  Reader(std::string_view text, Tokens tokens, const Syntax& syntax);

  /// The next token, for a parser in `state`.
  Symbol peek(StateId state) {
    if (next_.symbol == sym::NONE) read_next(state);
    return next_.symbol;
  }
  void take();
  /// `from` is the state that calls the rule, and is ignored for the outermost.
  void enter(Symbol rule, StateId from, StateId start);
  void leave();

  ReadStatement finish() && { return std::move(read_); }

 private:
  TreeNode& add_node(Symbol symbol);
  void read_next(StateId state);
  void recover(Position position);
  void give_up();

  std::string_view text_;
  Tokens tokens_;
  CallStack stack_;
  Readings readings_;
  ReadStatement read_;
  std::vector<std::uint32_t> open_rules_;
  StateId start_ = 0;
  std::uint32_t index_ = 0;
  std::uint32_t end_of_taken_;
  Reading next_;
  std::vector<Symbol> inserted_;   ///< Last first.
  bool closing_ = false;           ///< The text has ended, and what is open is being closed.
  std::uint32_t quiet_until_ = 0;  ///< An error before this token is an echo of the last one.
};

/// Runs the ANTLR parser from `start`, which is `statement` or `loneType`.
ReadStatement read_tokens(Symbol start, std::string_view text, Tokens tokens, const Syntax& syntax);

}  // namespace headwater::parser
