#include "parser/antlr/parser_base.h"

#include <stdexcept>
#include <string>
#include <utility>

#include "grammar/SqlParser.h"
#include "parser/read/automaton.h"
#include "parser/read/reader.h"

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
  for (const atn::ATNState* decision : parser.getATN().decisionToState)
    built.decisions.push_back(id_of(decision));
  built.analyze();
  return built;
}

}  // namespace

const Automaton& automaton() {
  static const auto* const built = new Automaton(build_automaton());
  return *built;
}

void ParserBase::enterRule(antlr4::ParserRuleContext* /*context*/, std::size_t start, std::size_t rule) {
  reader_->enter(static_cast<Symbol>(kTokenCount + rule), static_cast<StateId>(getState()),
                 static_cast<StateId>(start));
}

void ParserBase::exitRule() { reader_->leave(); }

antlr4::Token* ParserBase::match(std::size_t token) {
  if (LA(1) != token) NoErrors::recoverInline(this);
  return consume();
}

antlr4::Token* ParserBase::consume() {
  reader_->take();
  return nullptr;
}

std::size_t ParserBase::LA(int /*distance*/) { return reader_->peek(static_cast<StateId>(getState())); }

std::size_t ParserBase::adaptivePredict(ParserBase* /*input*/, std::size_t decision,
                                        antlr4::ParserRuleContext* /*context*/) {
  const Automaton& grammar = automaton();
  return grammar.choose(grammar.states[grammar.decisions[decision]], static_cast<Symbol>(LA(1))) + 1;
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
