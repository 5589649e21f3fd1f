#include "parser/read/automaton.h"

namespace headwater::parser {
namespace {

using State = Automaton::State;
using Step = Automaton::Step;

/// The recursion ends because the grammar has no left recursion, and no loop whose body may be empty.
const State& find_first(std::vector<State>& states, std::vector<bool>& done, StateId id) {
  State& state = states[id];
  if (done[id]) return state;
  done[id] = true;
  const auto include = [&](StateId next) {
    const State& other = find_first(states, done, next);
    state.first |= other.first;
    return other.can_return;
  };
  switch (state.step) {
    case Step::kMatch: break;
    case Step::kReturn: state.can_return = true; break;
    case Step::kCall: state.can_return = include(state.callee) && include(state.next); break;
    case Step::kChoose:
      for (const StateId choice : state.choices) state.can_return |= include(choice);
      break;
  }
  return state;
}

/// Returns whether it found another way than the one known. Of equal ways, the first choice's wins.
bool shorten(const std::vector<State>& states, State& state) {
  std::uint32_t distance = UINT16_MAX;
  Symbol shortest = state.shortest;
  switch (state.step) {
    case Step::kReturn: distance = 0; break;
    case Step::kMatch: distance = 1U + states[state.next].distance; break;
    case Step::kCall: {
      const State& callee = states[state.callee];
      distance = callee.distance + states[state.next].distance;
      shortest = callee.distance == 0 ? states[state.next].shortest : callee.shortest;
      break;
    }
    case Step::kChoose:
      for (const StateId choice : state.choices) {
        if (states[choice].distance >= distance) continue;
        distance = states[choice].distance;
        shortest = states[choice].shortest;
      }
      break;
  }
  if (distance >= UINT16_MAX || (distance == state.distance && shortest == state.shortest)) return false;
  state.distance = static_cast<std::uint16_t>(distance);
  state.shortest = shortest;
  return true;
}

}  // namespace

void Automaton::analyze(std::span<const StateId> decisions) {
  std::vector<bool> done(states.size());
  for (std::size_t id = 0; id < states.size(); ++id) find_first(states, done, static_cast<StateId>(id));
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t id = states.size(); id-- > 0;) changed |= shorten(states, states[id]);
  }
  for (const StateId id : decisions) {
    const State& state = states[id];
    auto& row = predictions.emplace_back();
    if (state.can_return) row.fill(static_cast<std::uint8_t>(choose(state, sym::NONE)));
    for (std::size_t token = 0; token < kTokenCount; ++token) {
      if (state.first[token])
        row[token] = static_cast<std::uint8_t>(choose(state, static_cast<Symbol>(token)));
    }
  }
}

Position CallStack::after(Position position, Symbol token) {
  const Automaton& grammar = automaton();
  for (;;) {
    const State& state = states_[position.state];
    if (!state.first[token]) {
      position = returns_[position.caller];
    } else if (state.step == Step::kMatch) {
      return {state.next, position.caller};
    } else if (state.step == Step::kCall) {
      returns_.push_back({state.next, position.caller});
      position = {state.callee, depth()};
    } else {
      position.state = state.choices[grammar.choose(state, token)];
    }
  }
}

Symbol CallStack::shortest(Position position) const {
  while (states_[position.state].can_return && position.caller != 0) position = returns_[position.caller];
  return states_[position.state].shortest;
}

}  // namespace headwater::parser
