#include "jinja/syntax/parser.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "jinja/limits.h"
#include "jinja/template.h"

namespace headwater::jinja {

Template::Template(Location source, std::string_view macro_prefix) {
  auto tree = std::make_shared<Tree>();
  tree->source = std::move(source);
  try {
    Parser(*tree, macro_prefix).parse_template();
  } catch (Error& error) {
    if (!error.location.file) error.location = tree->source;
    tree->error = std::move(error);
  }
  tree_ = std::move(tree);
}

Template Template::from_text(std::string text) {
  const SourceFilePtr file = make_source_file("", std::move(text));
  return Template({file, file->whole()});
}

const Error* Template::error() const { return tree_->error ? &*tree_->error : nullptr; }
const Location& Template::source() const { return tree_->source; }

bool has_template_syntax(std::string_view text) { return find_opening(text, 0) != std::string_view::npos; }

Parser::Parser(Tree& tree, std::string_view macro_prefix)
    : tree_(tree),
      source_(tree.source.file->text()),
      macro_prefix_(macro_prefix),
      tokens_(tokenize(tree.source)) {}

void Parser::parse_template() {
  Function* const root = tree_.arena.make(Function{.name_span = token().span});
  scopes_.open_function(*root);
  root->body = parse_body({}, {});
  scopes_.resolve(tree_);
  tree_.root = root;
}

Parser::Nested::Nested(Parser& parser) : parser_(parser) {
  parser.note_nesting(++parser.depth_, parser.token().span);
}

void Parser::note_nesting(std::size_t levels, Span span) {
  if (levels > kMaxNesting) {
    throw Error{.message = formatted("the template is nested more than {} levels deep", kMaxNesting),
                .location = {tree_.source.file, span},
                .is_limit = true};
  }
  tree_.nesting = std::max(tree_.nesting, levels);
}

bool Parser::at(std::string_view spelling, std::size_t ahead) const {
  const Token& next = tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
  return next.span.size() == spelling.size() && source_[next.span.begin] == spelling.front() &&
         (next.kind == Token::Kind::kName || next.kind == Token::Kind::kSymbol) &&
         next.span.in(source_) == spelling;
}

bool Parser::accept(std::string_view spelling) {
  if (!at(spelling)) return false;
  ++position_;
  return true;
}

void Parser::expect(std::string_view spelling) {
  if (!accept(spelling)) fail_expected(formatted("`{}`", spelling));
}

void Parser::expect(Token::Kind kind, std::string_view description) {
  if (!at(kind)) fail_expected(description);
  ++position_;
}

Name Parser::expect_name(std::string_view description) {
  expect(Token::Kind::kName, description);
  return Name(previous().in(source_));
}

void Parser::fail_expected(std::string_view description) const {
  const std::string found = at(Token::Kind::kString) ? "a string" : formatted("`{}`", text());
  fail_at(token().span, formatted("expected {}, found {}", description, found), help_for_habit());
}

std::string Parser::help_for_habit() const {
  const std::string_view before = position_ == 0 ? "" : previous().in(source_);
  if (before == "else" && at("if")) return "write `elif`";
  if (before == "|" && at("|")) return "`~` joins text, and `or` joins conditions";
  if (before == "<" && at(">")) return "write `!=`";
  if ((at("+") || at("-")) && at("=", 1))
    return "write `x = x + y`; inside a loop, `x` has to be an attribute of a `namespace()`";
  if (at("=")) return "`==` compares, and `{% set %}` assigns";
  const std::string word = to_lower(text());
  const bool is_operator = word == "and" || word == "or" || word == "not" || word == "in" || word == "is";
  return is_operator && word != text() ? formatted("write `{}` in lower case", word) : "";
}

void Parser::fail_at(Span span, std::string message, std::string help) const {
  throw Error{.message = std::move(message), .help = std::move(help), .location = {tree_.source.file, span}};
}

void Parser::attach(Expr& node, Span start, std::span<const Expr* const> operands) {
  node.span = start.to(previous());
  node.operands = tree_.arena.copy(operands);
  for (const Expr* const operand : operands)
    node.height = std::max(node.height, static_cast<std::uint16_t>(operand->height + 1));
  note_nesting(depth_ + node.height, node.span);
}

const Expr* Parser::make(Expr::Kind kind, Span start, std::initializer_list<const Expr*> operands) {
  return finish(Expr{kind}, start, operands);
}

const Expr* Parser::constant(Value value, Span start) {
  return finish(ConstantExpr{{Expr::Kind::kConstant}, &tree_.constants.emplace_back(std::move(value))}, start,
                {});
}

}  // namespace headwater::jinja
