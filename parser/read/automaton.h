#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "grammar/symbols.h"

namespace headwater::parser {

using StateId = std::uint16_t;
using TokenSet = std::bitset<kTokenCount>;

/// The grammar as ANTLR compiled it (its ATN), with what each state can take next. It is complete when built
/// and never changes, so threads share it without a lock, and nothing has to warm up.
struct Automaton {
  enum class Step : std::uint8_t { kChoose, kMatch, kCall, kReturn };

  struct State {
    TokenSet first;           ///< The tokens that can come next within its rule.
    bool can_return = false;  ///< The rule can end here.
    Step step = Step::kChoose;
    Symbol rule = sym::NONE;
    StateId next = 0;    ///< After the match or the call.
    StateId callee = 0;  ///< The start of the rule that it calls.
    std::vector<StateId> choices;
    /// The shortest way to the end of its rule: its length in tokens, and the first of them.
    std::uint16_t distance = UINT16_MAX;
    Symbol shortest = sym::NONE;
  };

  std::vector<State> states;
  /// For each of ANTLR's decisions and each token, what `choose` gives.
  std::vector<std::array<std::uint8_t, kTokenCount>> predictions;

  /// The first choice that takes `token` within the rule, or else the first that lets the rule end.
  std::size_t choose(const State& state, Symbol token) const {
    std::size_t choice = 0;
    if (state.first[token]) {
      while (!states[state.choices[choice]].first[token]) ++choice;
    } else {
      while (!states[state.choices[choice]].can_return) ++choice;
    }
    return choice;
  }

  /// Works out `first`, `can_return`, the shortest ways and the predictions, from the steps and the tokens
  /// that states match.
  void analyze(std::span<const StateId> decisions);
};

const Automaton& automaton();

/// A place in the grammar, within the rules that were called to get there.
struct Position {
  StateId state = 0;
  std::uint32_t caller = 0;  ///< In the `CallStack`; 0 in the outermost rule.
};

/// The positions to which rules return. The parser's own calls are at the bottom. Looking ahead adds more
/// above them without changing any, so a `Position` is a whole parser's state in two numbers.
class CallStack {
 public:
  /// Frees what looking ahead added, when it goes out of scope.
  class Trial {
   public:
    explicit Trial(CallStack& stack) : stack_(stack), size_(stack.returns_.size()) {}
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial() { stack_.returns_.resize(size_); }

   private:
    CallStack& stack_;
    std::size_t size_;
  };

  CallStack() { returns_.reserve(kUsualDepth); }

  std::uint32_t depth() const { return static_cast<std::uint32_t>(returns_.size() - 1); }
  void call(StateId from) { returns_.push_back({states_[from].next, depth()}); }
  void leave() { returns_.pop_back(); }

  /// The rule that would take `token` at `position` (or call the rule that does), or NONE.
  Symbol taker(Position position, Symbol token) const {
    for (;; position = returns_[position.caller]) {
      const Automaton::State& state = states_[position.state];
      if (state.first[token]) return state.rule;
      if (!state.can_return || position.caller == 0) return sym::NONE;
    }
  }
  bool takes(Position position, Symbol token) const { return taker(position, token) != sym::NONE; }
  /// All the tokens that it `takes`.
  TokenSet next_tokens(Position position) const {
    for (TokenSet tokens;; position = returns_[position.caller]) {
      tokens |= states_[position.state].first;
      if (!states_[position.state].can_return || position.caller == 0) return tokens;
    }
  }

  /// Where the parser would be after `token`, which it must take. Call it within a `Trial`.
  Position after(Position position, Symbol token);
  /// The first token of the shortest way to the end of the statement.
  Symbol shortest(Position position) const;

 private:
  static constexpr std::size_t kUsualDepth = 64;

  const Automaton::State* states_ = automaton().states.data();
  std::vector<Position> returns_{1};
};

}  // namespace headwater::parser
