#pragma once

#include <antlr4-runtime.h>

#include <cstddef>

#include "parser/read/automaton.h"
#include "parser/read/reader.h"

namespace headwater::parser {

/// The base of the generated parser. It takes the place of the runtime's services, by overriding them or by
/// hiding their names, and sends them all to a `Reader`:
///  - tokens come from the reader, which chooses them by the parser's state;
///  - prediction looks at one token, in the shared `Automaton`, so there is no DFA to lock or to warm up;
///  - no context objects are made: the reader records a flat tree;
///  - there is no error handling, because the reader repairs the text before the parser sees it.
// NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method): ANTLR's names.
class ParserBase : public antlr4::Parser {
 public:
  explicit ParserBase(antlr4::TokenStream* unused) : Parser(unused) {}

  void read_from(Reader& reader) {
    reader_ = &reader;
    grammar_ = &automaton();
  }

  // These run for every token, so the generated code must be able to inline them.
  void enterRule(antlr4::ParserRuleContext* /*context*/, std::size_t start, std::size_t rule) final {
    reader_->enter(static_cast<Symbol>(kTokenCount + rule), state(), static_cast<StateId>(start));
  }
  void exitRule() { reader_->leave(); }
  void enterOuterAlt(antlr4::ParserRuleContext* /*context*/, std::size_t /*alternative*/) final {}
  antlr4::Token* match(std::size_t token) final {
    if (LA(1) != token) NoErrors::recoverInline(this);
    return consume();
  }
  antlr4::Token* consume() final {
    reader_->take();
    return nullptr;
  }
  std::size_t LA(int /*distance*/) { return reader_->peek(state()); }
  std::size_t adaptivePredict(ParserBase* /*input*/, std::size_t decision,
                              antlr4::ParserRuleContext* /*context*/) {
    return grammar_->predictions[decision][LA(1)] + 1U;
  }
  template <typename Simulator>
  ParserBase* getInterpreter() {
    return this;
  }

 protected:
  struct NoContexts {
    template <typename Context>
    static Context* createInstance(antlr4::ParserRuleContext* /*parent*/, std::size_t /*state*/) {
      return nullptr;
    }
  };

  struct NoErrors {
    const NoErrors* operator->() const { return this; }
    static void sync(ParserBase* /*parser*/) {}
    static void reportMatch(ParserBase* /*parser*/) {}
    [[noreturn]] static void recoverInline(ParserBase* parser);
    [[noreturn]] static void reportError(ParserBase* parser, const antlr4::RecognitionException& /*error*/);
    static void recover(ParserBase* /*parser*/, const std::exception_ptr& /*error*/) {}
  };

  ParserBase* const _input = this;
  static constexpr NoContexts _tracker{};
  static constexpr NoErrors _errHandler{};

 private:
  StateId state() const { return static_cast<StateId>(getState()); }

  Reader* reader_ = nullptr;
  const Automaton* grammar_ = nullptr;
};
// NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

}  // namespace headwater::parser
