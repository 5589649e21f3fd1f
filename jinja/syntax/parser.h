#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "jinja/syntax/lexer.h"
#include "jinja/syntax/scopes.h"
#include "jinja/syntax/tree.h"

namespace headwater::jinja {

/// Recursive descent over Jinja's grammar. It throws `Error` at the first mistake.
class Parser {
 public:
  Parser(Tree& tree, std::string_view macro_prefix);

  void parse_template();

 private:
  /// Counts one level of recursion while it lives.
  class Nested {
   public:
    explicit Nested(Parser& parser);
    ~Nested() { --parser_.depth_; }

   private:
    Parser& parser_;
  };

  /// A call that is being read.
  struct CallParts {
    CallExpr node;
    std::vector<const Expr*> operands;
    std::vector<Name> keywords;
  };

  // Tokens: parser.cpp.
  const Token& token() const { return tokens_[position_]; }
  std::string_view text() const { return token().span.in(source_); }
  Span previous() const { return tokens_[position_ - 1].span; }
  /// Whether the token, or one further on, is this word or symbol.
  bool at(std::string_view spelling, std::size_t ahead = 0) const;
  bool at(Token::Kind kind) const { return token().kind == kind; }
  bool accept(std::string_view spelling);
  void expect(std::string_view spelling);
  void expect(Token::Kind kind, std::string_view description);
  Name expect_name(std::string_view description = "a name");
  [[noreturn]] void fail_expected(std::string_view description) const;
  /// A hint, if the token is written as in SQL or Python.
  std::string help_for_habit() const;
  [[noreturn]] void fail_at(Span span, std::string message, std::string help = {}) const;
  void note_nesting(std::size_t levels, Span span);

  /// Gives the node its operands, and its span from `start` to the last token read.
  template <typename T>
  T* finish(T node, Span start, std::span<const Expr* const> operands) {
    T* const stored = tree_.arena.make(node);
    attach(*stored, start, operands);
    return stored;
  }
  void attach(Expr& node, Span start, std::span<const Expr* const> operands);
  const Expr* make(Expr::Kind kind, Span start, std::initializer_list<const Expr*> operands);
  const Expr* constant(Value value, Span start);

  // Expressions: parse_expression.cpp.
  const Expr* parse_expression();
  /// `a, b` needs no parentheses where a statement takes it.
  const Expr* parse_tuple(bool allows_conditional = true);
  const Expr* parse_or();
  const Expr* parse_and();
  const Expr* parse_not();
  const Expr* parse_comparison();
  std::optional<Comparison> accept_comparison();
  const Expr* parse_sum();
  const Expr* parse_concat();
  const Expr* parse_product();
  const Expr* parse_power();
  /// Operands with `word` between them. A lone one is given as it is.
  const Expr* parse_chain(Expr::Kind kind, std::string_view word, const Expr* (Parser::*parse_operand)());
  const Expr* parse_arithmetic(std::initializer_list<Arithmetic> operations,
                               const Expr* (Parser::*parse_operand)());
  const Expr* parse_filtered();
  const Expr* parse_unary();
  const Expr* parse_primary();
  const Expr* parse_variable();
  const Expr* parse_literal();
  const Expr* parse_collection(Expr::Kind kind, std::string_view closing);
  const Expr* parse_postfix(const Expr* value, Span start);
  const Expr* parse_subscript(const Expr* value, Span start);
  const Expr* parse_call(const Expr* callee, Span start);
  const Expr* parse_filter(const Expr* input, Span start);
  const Expr* parse_test(const Expr* input, Span start);
  CallParts begin_builtin(Expr::Kind kind, const Expr* input);
  void parse_arguments(CallParts& call);
  CallExpr* finish_call(CallParts& call, Span start);

  // Statements: parse_statement.cpp.
  /// Reads statements, and then the start of a tag with one of `ends`, of which the last closes the block.
  /// With none, it reads to the end of the template.
  Body parse_body(Span opening, std::initializer_list<std::string_view> ends);
  /// The same, from the end of the opening tag, for a block of one part.
  Body parse_block(Span opening, std::string_view end);
  const Statement* parse_statement();
  [[noreturn]] void fail_unknown_tag() const;
  const Statement* print(const Expr* value);
  const Statement* assignment(const Target& target, const Expr* value);
  const Statement* parse_if(Span opening);
  const Statement* parse_for(Span opening);
  const Statement* parse_set(Span opening);
  const Statement* parse_with(Span opening);
  const Statement* parse_scope(Span opening, std::string_view end);
  const Statement* parse_autoescape(Span opening);
  const Expr* parse_capture(Span opening, std::string_view end, bool starts_with_filter);
  const Statement* parse_macro(Span opening, std::string_view keyword);
  const Statement* parse_call_block(Span opening);
  void parse_parameters(Function& function);
  void skip_type();
  const Expr* finish_function(Function& function, Span opening, std::string_view end);
  /// Its variables have no slots until `declared` gives them some.
  Target parse_target();
  Target parse_single_target();
  Target declared(Target target);

  Tree& tree_;
  std::string_view source_;
  std::string_view macro_prefix_;
  std::vector<Token> tokens_;
  std::size_t position_ = 0;
  std::size_t depth_ = 0;
  Scopes scopes_;
  std::string_view awaited_end_;  ///< The tag that closes the innermost open block.
  bool is_in_loop_ = false;
  bool escapes_ = false;
};

}  // namespace headwater::jinja
