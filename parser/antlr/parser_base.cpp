#include "parser/antlr/parser_base.h"

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "grammar/SqlParser.h"

namespace headwater::parser {
namespace {

namespace atn = antlr4::atn;

StateId id_of(const atn::ATNState* state) { return static_cast<StateId>(state->stateNumber); }

Automaton::State convert(const atn::ATNState& from) {
  Automaton::State state;
  state.rule = static_cast<Symbol>(kTokenCount + from.ruleIndex);
  if (from.getStateType() == atn::ATNStateType::RULE_STOP) {
    state.step = Automaton::Step::kReturn;
    return state;
  }
  for (const auto& transition : from.transitions) {
    if (transition->getTransitionType() == atn::TransitionType::RULE) {
      state.step = Automaton::Step::kCall;
      state.callee = id_of(transition->target);
      state.next = id_of(static_cast<const atn::RuleTransition&>(*transition).followState);
    } else if (transition->isEpsilon()) {
      state.choices.push_back(id_of(transition->target));
    } else {
      state.step = Automaton::Step::kMatch;
      state.next = id_of(transition->target);
      const antlr4::misc::IntervalSet tokens = transition->label();
      for (const auto token : tokens.toList()) state.first.set(static_cast<std::size_t>(token));
      state.shortest = static_cast<Symbol>(tokens.getMinElement());
    }
  }
  return state;
}

Automaton build_automaton() {
  const SqlParser parser(nullptr);
  Automaton built;
  built.states.reserve(parser.getATN().states.size());
  for (const atn::ATNState* state : parser.getATN().states) {
    built.states.push_back(state == nullptr ? Automaton::State() : convert(*state));
  }
  std::vector<StateId> decisions;
  for (const atn::ATNState* decision : parser.getATN().decisionToState) decisions.push_back(id_of(decision));
  built.analyze(decisions);
  return built;
}

}  // namespace

const Automaton& automaton() {
  static const auto* const built = new Automaton(build_automaton());
  return *built;
}

void ParserBase::NoErrors::recoverInline(ParserBase* parser) {
  throw std::logic_error("the parser was given a token that it cannot take: " +
                         std::string(kSymbolNames[parser->LA(1)]));
}

void ParserBase::NoErrors::reportError(ParserBase* parser, const antlr4::RecognitionException& /*error*/) {
  recoverInline(parser);
}

ReadStatement read_tokens(Symbol start, std::string_view text, Tokens tokens, const Syntax& syntax) {
  Reader reader(text, tokens, syntax);
  SqlParser parser(nullptr);
  parser.read_from(reader);
  if (start == sym::statement) {
    parser.statement();
  } else {
    parser.loneType();
  }
  return std::move(reader).finish();
}

}  // namespace headwater::parser
