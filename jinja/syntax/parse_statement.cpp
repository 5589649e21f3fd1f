#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "jinja/syntax/parser.h"

namespace headwater::jinja {

using enum Statement::Kind;

Body Parser::parse_body(Span opening, std::initializer_list<std::string_view> ends) {
  const Nested nested(*this);
  const std::string_view outer_end = awaited_end_;
  if (ends.size() > 0) {
    awaited_end_ = *std::rbegin(ends);
    accept(":");
    expect(Token::Kind::kTagEnd, "`%}`");
  }
  std::vector<const Statement*> statements;
  while (!at(Token::Kind::kEnd)) {
    const Token first = tokens_[position_++];
    if (first.kind == Token::Kind::kText) {
      statements.push_back(tree_.arena.make(Statement{kText, first.span}));
    } else if (first.kind == Token::Kind::kPrintBegin) {
      statements.push_back(print(parse_tuple()));
      expect(Token::Kind::kPrintEnd, "`}}`");
    } else if (std::ranges::any_of(ends, [&](std::string_view end) { return at(end); })) {
      awaited_end_ = outer_end;
      return tree_.arena.copy(statements);
    } else {
      statements.push_back(parse_statement());
      expect(Token::Kind::kTagEnd, "`%}`");
    }
  }
  if (ends.size() > 0)
    fail_at(opening,
            formatted("this `{}` is never closed with `{{% {} %}}`", opening.in(source_), awaited_end_));
  return tree_.arena.copy(statements);
}

Body Parser::parse_block(Span opening, std::string_view end) {
  const Body body = parse_body(opening, {end});
  expect(end);
  return body;
}

const Statement* Parser::parse_statement() {
  const Span opening = token().span;
  const std::string_view keyword = text();
  if (accept("set")) return parse_set(opening);
  if (accept("if")) return parse_if(opening);
  if (accept("for")) return parse_for(opening);
  if (accept("do")) return tree_.arena.make(Statement{kDo, opening, parse_tuple()});
  if (accept("macro") || accept("test") || accept("materialization") || accept("docs"))
    return parse_macro(opening, keyword);
  if (accept("call")) return parse_call_block(opening);
  if (accept("filter")) return print(parse_capture(opening, "endfilter", true));
  if (accept("with")) return parse_with(opening);
  if (accept("autoescape")) return parse_autoescape(opening);
  if (accept("print")) {
    const Expr* const values = parse_tuple();
    return print(values->kind == Expr::Kind::kTuple
                     ? finish(Expr{Expr::Kind::kConcat}, values->span, values->operands)
                     : values);
  }
  if (accept("break") || accept("continue")) {
    if (!is_in_loop_) fail_at(opening, formatted("`{}` is not inside a loop", keyword));
    return tree_.arena.make(Statement{keyword == "break" ? kBreak : kContinue, opening});
  }
  if (accept("block")) {
    const Name name = expect_name();
    accept("scoped");
    const Statement* const block = parse_scope(opening, "endblock");
    accept(name.text());
    return block;
  }
  if (!at("include") && !at("import") && !at("from") && !at("extends")) fail_unknown_tag();
  while (!at(Token::Kind::kTagEnd)) ++position_;
  return tree_.arena.make(Statement{kLoad, opening});
}

void Parser::fail_unknown_tag() const {
  if (!at(Token::Kind::kName)) fail_expected("the name of a tag");
  const bool belongs_to_a_block = text().starts_with("end") || at("else") || at("elif");
  if (belongs_to_a_block && !awaited_end_.empty()) fail_expected(formatted("`{}`", awaited_end_));
  if (belongs_to_a_block) fail_at(token().span, formatted("`{}` has no block to belong to", text()));
  SpellingSuggester suggester(text());
  for (const std::string_view tag :
       {"set", "if", "elif", "else", "for", "do", "macro", "call", "filter", "with", "raw"})
    suggester.offer(tag);
  suggester.offer(awaited_end_);
  fail_at(token().span, formatted("there is no tag `{}`", text()), suggester.help());
}

const Statement* Parser::print(const Expr* value) {
  const Span span = value->span;
  if (escapes_) {
    CallParts escape{{{Expr::Kind::kFilter}}, {value}};
    escape.node.builtin = filters().find(Name("escape"));
    value = finish_call(escape, span);
  }
  return tree_.arena.make(Statement{kPrint, span, value});
}

const Statement* Parser::assignment(const Target& target, const Expr* value) {
  return tree_.arena.make(SetStatement{{kSet, target.span, value}, declared(target)});
}

const Statement* Parser::parse_if(Span opening) {
  std::vector<IfStatement::Branch> branches;
  do {
    const Expr* const condition = parse_tuple(false);
    branches.push_back({condition, parse_body(opening, {"elif", "else", "endif"})});
  } while (accept("elif"));
  if (accept("else")) branches.push_back({nullptr, parse_body(opening, {"endif"})});
  expect("endif");
  return tree_.arena.make(IfStatement{{kIf, opening}, tree_.arena.copy(branches)});
}

const Statement* Parser::parse_for(Span opening) {
  const Target target = parse_target();
  expect("in");
  ForStatement loop{{kFor, opening, parse_tuple(false)}};
  if (accept("if")) {
    scopes_.open_block();
    loop.filter_target = declared(target);
    loop.filter = parse_expression();
    scopes_.close();
  }
  loop.is_recursive = accept("recursive");

  scopes_.open_block();
  scopes_.assign(Name("loop"));
  loop.target = declared(target);
  const bool was_in_loop = std::exchange(is_in_loop_, true);
  loop.body = parse_body(opening, {"else", "endfor"});
  is_in_loop_ = was_in_loop;
  loop.slots = scopes_.close();

  if (accept("else")) {
    loop.otherwise = &parse_scope(opening, "endfor")->as<ScopeStatement>();
  } else {
    expect("endfor");
  }
  return tree_.arena.make(loop);
}

const Statement* Parser::parse_set(Span opening) {
  const Target target = parse_target();
  if (accept("=")) return assignment(target, parse_tuple());
  if (at("["))
    fail_at(token().span, "`set` cannot assign to an item",
            "a dict is changed with `{% do d.update({'key': value}) %}`");
  if (!at("|") && !at(":") && !at(Token::Kind::kTagEnd)) fail_expected("`=` or `%}`");
  return assignment(target, parse_capture(opening, "endset", false));
}

const Statement* Parser::parse_with(Span opening) {
  std::vector<std::pair<Target, const Expr*>> bindings;
  while (!at(Token::Kind::kTagEnd)) {
    if (!bindings.empty()) expect(",");
    const Target target = parse_target();
    expect("=");
    bindings.emplace_back(target, parse_expression());
  }
  scopes_.open_block();
  std::vector<const Statement*> statements;
  statements.reserve(bindings.size());
  for (const auto& [target, value] : bindings) statements.push_back(assignment(target, value));
  const Body body = parse_block(opening, "endwith");
  statements.insert(statements.end(), body.begin(), body.end());
  return tree_.arena.make(ScopeStatement{{kScope, opening}, tree_.arena.copy(statements), scopes_.close()});
}

const Statement* Parser::parse_scope(Span opening, std::string_view end) {
  scopes_.open_block();
  return tree_.arena.make(ScopeStatement{{kScope, opening}, parse_block(opening, end), scopes_.close()});
}

const Statement* Parser::parse_autoescape(Span opening) {
  const Expr* const setting = parse_expression();
  if (setting->kind != Expr::Kind::kConstant) fail_at(setting->span, "`autoescape` takes `true` or `false`");
  const bool escaped = std::exchange(escapes_, setting->as<ConstantExpr>().value->truthy());
  const Statement* const block = parse_scope(opening, "endautoescape");
  escapes_ = escaped;
  return block;
}

const Expr* Parser::parse_capture(Span opening, std::string_view end, bool starts_with_filter) {
  CaptureExpr* const capture = finish(CaptureExpr{{Expr::Kind::kCapture}}, opening, {});
  const Expr* value = starts_with_filter ? parse_filter(capture, opening) : capture;
  while (accept("|")) value = parse_filter(value, opening);
  // The block runs below its filters.
  depth_ += value->height;
  scopes_.open_block();
  capture->body = parse_block(opening, end);
  capture->slots = scopes_.close();
  depth_ -= value->height;
  return value;
}

const Statement* Parser::parse_macro(Span opening, std::string_view keyword) {
  Target target{.span = token().span, .name = expect_name()};
  if (!macro_prefix_.empty()) target.name = Name(std::string(macro_prefix_).append(target.name.text()));
  Function* const function = tree_.arena.make(Function{target.name, target.span});
  scopes_.open_function(*function);
  if (keyword == "macro" || keyword == "test") parse_parameters(*function);
  while (keyword == "materialization" && accept(",")) {
    expect_name();
    if (accept("=")) parse_expression();
  }
  return assignment(target, finish_function(*function, opening, Name("end" + std::string(keyword)).text()));
}

const Statement* Parser::parse_call_block(Span opening) {
  // The call stands between the parameters and the body, but outside their scope: it is read afterwards.
  const std::size_t parameters = position_;
  const bool has_parameters = at("(");
  for (std::size_t open = 0;
       (open > 0 || (position_ == parameters && has_parameters)) && !at(Token::Kind::kTagEnd); ++position_) {
    if (at("(")) ++open;
    if (at(")")) --open;
  }
  const Expr* const written = parse_expression();
  if (written->kind != Expr::Kind::kCall) fail_at(written->span, "`call` needs a call, such as `name()`");
  const std::size_t end_of_call = std::exchange(position_, parameters);

  Function* const function = tree_.arena.make(Function{Name("caller"), opening});
  scopes_.open_function(*function);
  if (has_parameters) parse_parameters(*function);
  position_ = end_of_call;
  const Expr* const caller = finish_function(*function, opening, "endcall");

  const auto& plain = written->as<CallExpr>();
  CallParts call{
      plain, {plain.operands.begin(), plain.operands.end()}, {plain.keywords.begin(), plain.keywords.end()}};
  call.operands.insert(call.operands.begin() + 1 + plain.positional_count + std::ssize(plain.keywords),
                       caller);
  call.keywords.push_back(function->name);
  CallExpr* const with_caller = finish_call(call, written->span);
  with_caller->span = written->span;
  return print(with_caller);
}

void Parser::parse_parameters(Function& function) {
  std::vector<Function::Parameter> parameters;
  expect("(");
  while (!accept(")")) {
    if (!parameters.empty() && !accept(",")) fail_expected("`,` or `)`");
    const Name name = expect_name("the name of a parameter");
    const Span span = previous();
    if (scopes_.assign(name) != Function::kFirstParameterSlot + parameters.size())
      fail_at(span, formatted("there are two parameters named `{}`", name.text()));
    if (accept(":")) skip_type();
    const Expr* const fallback = accept("=") ? parse_expression() : nullptr;
    if (fallback == nullptr && !parameters.empty() && parameters.back().fallback != nullptr)
      fail_at(span, "a parameter without a default cannot follow one that has a default");
    parameters.push_back({name, fallback});
  }
  function.parameters = tree_.arena.copy(parameters);
}

// dbt allows annotations such as `columns: list[str]`, and ignores them.
void Parser::skip_type() {
  const Nested nested(*this);
  expect_name("the name of a type");
  if (!accept("[") || accept("]")) return;
  do {
    skip_type();
  } while (accept(","));
  expect("]");
}

const Expr* Parser::finish_function(Function& function, Span opening, std::string_view end) {
  const bool was_in_loop = std::exchange(is_in_loop_, false);
  function.body = parse_block(opening, end);
  is_in_loop_ = was_in_loop;
  scopes_.close();
  return finish(FunctionExpr{{Expr::Kind::kFunction}, &function}, opening, {});
}

Target Parser::parse_target() {
  const Nested nested(*this);
  const Target first = parse_single_target();
  if (!at(",")) return first;
  std::vector<Target> items = {first};
  while (accept(",") && !at("in") && !at(")") && !at("=")) items.push_back(parse_single_target());
  return {.kind = Target::Kind::kTuple, .span = first.span.to(previous()), .items = tree_.arena.copy(items)};
}

Target Parser::parse_single_target() {
  const Span start = token().span;
  if (accept("(")) {
    const Target inner = parse_target();
    expect(")");
    return inner;
  }
  if (at(Token::Kind::kName) && at(".", 1)) {
    const Expr* const owner = parse_variable();
    expect(".");
    const Name name = expect_name();
    return {.kind = Target::Kind::kAttribute, .span = start.to(previous()), .name = name, .owner = owner};
  }
  for (const std::string_view literal : {"true", "True", "false", "False", "none", "None"}) {
    if (at(literal)) fail_at(start, formatted("cannot assign to `{}`", literal));
  }
  return {.span = start, .name = expect_name("the name of a variable")};
}

Target Parser::declared(Target target) {
  if (target.kind == Target::Kind::kVariable) target.slot = scopes_.assign(target.name);
  std::vector<Target> items;
  items.reserve(target.items.size());
  for (const Target& item : target.items) items.push_back(declared(item));
  target.items = tree_.arena.copy(items);
  return target;
}

}  // namespace headwater::jinja
