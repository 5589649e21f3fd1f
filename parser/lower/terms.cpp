#include <algorithm>
#include <charconv>
#include <ranges>

#include "base/format.h"
#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

/// Names in `with(a as ..., ...)` are replaced by their values, which could multiply without this bound.
constexpr std::size_t kMostBindingUses = 20;

const ast::Expr* make_parameter(Context& context, Span span) {
  auto* const parameter = context.make<ast::Parameter>(span);
  parameter->text = context.arena.copy(span.in(context.text));
  return parameter;
}

const ast::Expr* make_field(Context& context, const ast::Expr* base, ast::Identifier name) {
  auto* const field = context.make<ast::Field>(context.extent(base).to(name.span));
  field->base = base;
  field->name = name;
  return field;
}

const ast::Expr* lower_position(Context& context, ast::Path qualifier, const TreeNode& positional) {
  auto* const column = context.make<ast::PositionalRef>(
      qualifier.empty() ? positional.span : qualifier.front().span.to(positional.span));
  column->qualifier = qualifier;
  const std::string_view digits = positional.span.in(context.text).substr(1);
  std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), column->position);
  return column;
}

/// `date '2024-01-31'`. `parameters` are those of `timestamp(3) '...'`, which the grammar reads as a call.
const ast::Expr* lower_typed_literal(Context& context, std::string name, Span name_span, const TreeNode* call,
                                     const TreeNode& typed_string) {
  Cursor cursor(typed_string);
  const bool is_type = context.syntax.is_literal_type(Name(name)) || has_hole(name);
  if (const TreeNode* zone = cursor.take(sym::TIME_ZONE)) name += " " + context.words(*zone);
  ast::TypeName type{.span = name_span, .unknown = hole_in(name)};
  if (!type.unknown) type.name = Name(name);
  if (call != nullptr) {
    type.parameters =
        context.each(call->first(), sym::argument, [](Context& inner, const TreeNode& argument) {
          return inner.arena.copy(argument.span.in(inner.text));
        });
  }
  const Span span = name_span.to(typed_string.span);
  if (!is_type) {
    context.refuse(typed_string.span, formatted("unexpected string after `{}`", name_span.in(context.text)),
                   "is a comma or an operator missing? An alias needs no single quotes");
    return make_unknown(context, UnknownReason::kEarlierError, span);
  }
  return make_cast(context, lower_strings(context, cursor), context.arena.make(type),
                   ast::CastForm::kTypedLiteral, span);
}

/// What a name means when no brackets follow it.
const ast::Expr* lower_reference(Context& context, ast::Path parts, const Token& token) {
  const ast::Identifier& first = parts.front();
  const auto is_bound = [&](const ast::Named& binding) {
    return binding.name.name.lower() == first.name.lower();
  };
  const auto innermost_first = context.bindings | std::views::reverse;
  const ast::Expr* value = nullptr;
  if (const auto bound = std::ranges::find_if(innermost_first, is_bound); bound != innermost_first.end()) {
    value = ++context.binding_uses > kMostBindingUses
                ? make_unknown(context, UnknownReason::kUnsupported, first.span)
                : bound->value;
  } else if (std::ranges::contains(context.variables, first.name.lower())) {
    value = make_parameter(context, first.span);
  }
  if (value != nullptr) {
    for (const ast::Identifier& field : parts.subspan(1)) value = make_field(context, value, field);
    return value;
  }
  if (parts.size() > 1 || first.empty() || !context.syntax.word(token).bare_function)
    return make_column(context, parts);
  auto* const call = context.make<ast::Call>(first.span);
  call->name = parts;
  call->form = ast::CallForm::kBare;
  return call;
}

ast::Path take_path(Context& context, Cursor& cursor) {
  const TreeNode& first = cursor.take();
  if (cursor.symbol() != sym::DOT && (first.is_missing() || context.token(first).kind != sym::NAME)) {
    return context.one(lower_name(context, first));
  }
  std::vector<ast::Identifier> parts;
  parts.reserve(2);
  for (const TreeNode* part = &first;; part = &cursor.take()) {
    if (part->is_missing()) {
      parts.push_back(lower_name(context, *part));
    } else {
      append_name(context, parts, context.token(*part));
    }
    if (cursor.symbol() != sym::DOT || cursor.peek().next().symbol != sym::IDENT)
      return context.arena.copy(parts);
    cursor.take();
  }
}

/// Everything that starts with a name.
const ast::Expr* lower_named(Context& context, Cursor& cursor) {
  const Token& token = context.token(cursor.peek());
  const ast::Path parts = take_path(context, cursor);
  const TreeNode* const call = cursor.take(sym::call);
  if (const TreeNode* string = cursor.take(sym::typedString)) {
    std::string name;
    for (const ast::Identifier& part : parts) name += (name.empty() ? "" : ".") + part.name.lower().str();
    return lower_typed_literal(context, name, parts.front().span.to(parts.back().span), call, *string);
  }
  if (call != nullptr) return lower_call(context, parts, *call);
  if (cursor.take(sym::DOT) == nullptr) return lower_reference(context, parts, token);
  const TreeNode& last = cursor.take();
  if (last.symbol == sym::POSITIONAL) return lower_position(context, parts, last);
  ast::Star* const star = lower_star(context, last);
  star->qualifier = parts;
  star->span.begin = parts.front().span.begin;
  return star;
}

const ast::Expr* lower_case(Context& context, const TreeNode& case_when) {
  auto* const choice = context.make<ast::Case>(case_when.span);
  std::vector<ast::When> whens;
  Cursor cursor(case_when);
  cursor.take();
  if (const TreeNode* operand = cursor.take(sym::expr)) choice->operand = lower_expr(context, *operand);
  while (!cursor.done()) {
    const TreeNode& keyword = cursor.take();
    if (keyword.symbol == sym::WHEN) {
      const ast::Expr* const condition = lower_expr(context, cursor.take());
      cursor.take();
      whens.push_back({condition, lower_expr(context, cursor.take())});
    } else if (keyword.symbol == sym::ELSE) {
      choice->otherwise = lower_expr(context, cursor.take());
    } else if (keyword.symbol == sym::HOLE) {
      // It may hold branches, and right after CASE the operand too.
      const ast::Expr* const unknown = make_unknown(context, context.hole_reason(keyword), keyword.span);
      if (whens.empty() && choice->operand == nullptr) choice->operand = unknown;
      whens.push_back({unknown, unknown});
    }
  }
  choice->whens = context.arena.copy(whens);
  return choice;
}

const ast::Expr* lower_cast(Context& context, const TreeNode& cast) {
  const Name keyword = context.last_word(cast.first());
  auto* const lowered = context.make<ast::Cast>(cast.span);
  lowered->operand = lower_expr(context, cast.get(sym::expr));
  lowered->type = lower_type(context, cast.get(sym::type));
  lowered->form =
      keyword == "try_cast" || keyword == "safe_cast" ? ast::CastForm::kTry : ast::CastForm::kCast;
  if (const TreeNode* format = cast.find(sym::FORMAT)) {
    lowered->format = lower_expr(context, format->next());
    const auto* const zoned = lowered->format->as<ast::Binary>();
    if (zoned != nullptr && zoned->op.op == ast::Operator::kAtTimeZone) lowered->format = zoned->left;
  }
  return lowered;
}

/// BigQuery's `with(a as 1, a + 1)`, from after its keyword.
const ast::Expr* lower_bindings(Context& context, Cursor& cursor) {
  const std::size_t outer = context.bindings.size();
  cursor.take();
  const ast::Expr* value = lower_expr(context, cursor.take());
  for (const TreeNode* separator = &cursor.take(); separator->symbol != sym::RPAREN;
       separator = &cursor.take()) {
    const ast::Identifier* const name = lone_name(*value);
    value = lower_expr(context, cursor.take());
    if (separator->symbol == sym::AS && name != nullptr) context.bindings.push_back({value, *name});
  }
  context.bindings.resize(outer);
  if (outer == 0) context.binding_uses = 0;
  return value;
}

const ast::Expr* lower_subscript(Context& context, const ast::Expr* base, const TreeNode& subscript) {
  const Span span = context.extent(base).to(subscript.span);
  const ast::ExprList bounds = lower_exprs(context, subscript);
  if (subscript.has(sym::SLICE_COLON) || subscript.has(sym::CAST_OPERATOR)) {
    auto* const slice = context.make<ast::Slice>(span);
    slice->base = base;
    slice->bounds = bounds;
    return slice;
  }
  if (bounds.empty()) {
    context.refuse(subscript.span, "expected an index between the brackets");
    return make_unknown(context, UnknownReason::kEarlierError, span);
  }
  auto* const element = context.make<ast::Subscript>(span);
  element->base = base;
  element->index = bounds.front();
  const ast::Call* const wrapper =
      call_of(*element->index, {"offset", "ordinal", "safe_offset", "safe_ordinal"});
  if (wrapper != nullptr && wrapper->arguments.size() == 1 && context.has(Feature::kOffsetSubscripts)) {
    element->index = wrapper->arguments.front().value;
    const bool is_offset = wrapper->name.front().name.lower().text().ends_with("offset");
    element->counting = is_offset ? ast::Counting::kOffset : ast::Counting::kOrdinal;
  }
  return element;
}

/// From after the first colon.
const ast::Expr* lower_json_path(Context& context, const ast::Expr* base, Cursor& cursor) {
  auto* const path = context.make<ast::JsonPath>(context.extent(base));
  std::vector<ast::JsonStep> steps;
  for (;;) {
    const TreeNode& step = cursor.take();
    path->span.end = step.span.end;
    if (step.symbol == sym::IDENT) {
      steps.push_back({.key = lower_name(context, step)});
    } else {
      const ast::ExprList index = lower_exprs(context, step);
      steps.push_back(
          {.index = index.empty() || index.front()->kind == ast::ExprKind::kStar ? nullptr : index.front()});
    }
    if (cursor.symbol() == sym::PATH_COLON ||
        (cursor.symbol() == sym::DOT && cursor.peek().next().symbol == sym::IDENT)) {
      cursor.take();
    } else if (cursor.symbol() != sym::subscript) {
      break;
    }
  }
  path->base = base;
  path->steps = context.arena.copy(steps);
  return path;
}

/// From after the dot.
const ast::Expr* lower_member(Context& context, const ast::Expr* base, Cursor& cursor) {
  const TreeNode& member = cursor.take();
  if (member.symbol == sym::star) {
    ast::Star* const star = lower_star(context, member);
    star->base = base;
    star->span.begin = context.extent(base).begin;
    return star;
  }
  if (member.symbol == sym::POSITIONAL)
    return make_field(context, base, made_up_name(member.span.in(context.text), member.span));
  const TreeNode* const call = cursor.take(sym::call);
  if (call == nullptr) return make_field(context, base, lower_name(context, member));
  // A hole may be the function's schema.
  if (base->kind != ast::ExprKind::kUnknown)
    context.require(Feature::kChainedCalls, member.span, "calling a function after a dot");
  return lower_call(context, context.one(lower_name(context, member)), *call, base);
}

}  // namespace

const ast::Expr* lower_primary(Context& context, Cursor& cursor) {
  if (cursor.symbol() == sym::IDENT) return lower_named(context, cursor);
  if (cursor.symbol() == sym::STRING) return lower_strings(context, cursor);
  const TreeNode& node = cursor.take();
  switch (node.symbol) {
    case sym::group: return lower_group(context, node);
    case sym::caseWhen: return lower_case(context, node);
    case sym::cast: return lower_cast(context, node);
    case sym::star: return lower_star(context, node);
    case sym::keywordCall: return lower_keyword_call(context, node);
    case sym::interval: return lower_interval(context, node);
    case sym::list: return lower_list(context, node);
    case sym::braces: return lower_braces(context, node);
    case sym::structure: return lower_structure(context, node);
    case sym::STAGE:
    case sym::PARAMETER: return make_parameter(context, node.span);
    case sym::POSITIONAL: return lower_position(context, {}, node);
    case sym::LET: return lower_bindings(context, cursor);
    case sym::TYPE_PHRASE:
      return lower_typed_literal(context, context.words(node), node.span, nullptr, cursor.take());
    case sym::standardCall: {
      ast::Call* const call = lower_standard_call(context, node);
      while (const TreeNode* suffix = cursor.take(sym::callSuffix))
        lower_call_suffix(context, *call, *suffix);
      return call;
    }
    case sym::GROUPING_SETS: return lower_grouping_sets(context, node, cursor.take());
    case sym::UNPACK: {
      const ast::Call* const call =
          lower_arguments(context, context.one(made_up_name("columns", node.span)), cursor.take());
      return make_columns(context, *call, true);
    }
    case sym::IDENTIFIER_OF: {
      cursor.take();
      const ast::Path name = lower_identifier_of(context, cursor.take());
      cursor.take();
      const TreeNode* const call = cursor.take(sym::call);
      return call != nullptr ? lower_call(context, name, *call) : make_column(context, name);
    }
    case sym::OPAQUE_CALL:
      return make_unknown(context, UnknownReason::kUnsupported, node.span.to(cursor.take().span));
    case sym::ODBC: {
      const ast::Expr* const escaped = lower_expr(context, cursor.take());
      cursor.take();
      return escaped;
    }
    default: return lower_literal(context, node);
  }
}

const ast::Expr* lower_term(Context& context, const TreeNode& term) {
  Cursor cursor(term);
  const ast::Expr* const primary = lower_primary(context, cursor);
  return lower_suffixes(context, primary, cursor);
}

const ast::Expr* lower_suffixes(Context& context, const ast::Expr* base, Cursor& cursor) {
  while (!cursor.done()) {
    const TreeNode& suffix = cursor.take();
    switch (suffix.symbol) {
      case sym::DOT: base = lower_member(context, base, cursor); break;
      case sym::subscript: base = lower_subscript(context, base, suffix); break;
      case sym::PATH_COLON: base = lower_json_path(context, base, cursor); break;
      case sym::INERT_SUFFIX: break;
      case sym::CAST_OPERATOR: {
        const TreeNode& type = cursor.take();
        const ast::CastForm form = suffix.token_count > 1 ? ast::CastForm::kTry : ast::CastForm::kOperator;
        base = make_cast(context, base, lower_type(context, type), form, context.extent(base).to(type.span));
        break;
      }
      case sym::COLLATE: {
        const TreeNode& collation = cursor.take();
        auto* const collated = context.make<ast::Collate>(context.extent(base).to(collation.span));
        collated->operand = base;
        collated->collation = lower_name(context, (&collation)[collation.size - 1]).name;
        base = collated;
        break;
      }
      default: context.refuse(suffix.span, "expected an operator or a comma before this");
    }
  }
  return base;
}

const ast::Expr* lower_group(Context& context, const TreeNode& group) {
  if (const TreeNode* query = group.find(sym::query)) {
    return make_subquery(context, ast::SubqueryForm::kScalar, lower_query(context, *query), group.span);
  }
  if (group.has(sym::FIELD_AS)) return lower_named_row(context, group);
  if (group.count(sym::expr) == 1 && !group.has(sym::TRAILING_COMMA)) {
    const ast::Expr* const inner = lower_expr(context, group.get(sym::expr));
    context.brackets[inner] = group.span;
    return inner;
  }
  auto* const row = context.make<ast::Row>(group.span);
  row->elements = lower_exprs(context, group);
  return row;
}

const ast::Expr* make_unknown(Context& context, UnknownReason reason, Span span) {
  auto* const unknown = context.make<ast::UnknownExpr>(span);
  unknown->reason = reason;
  return unknown;
}

const ast::Expr* make_column(Context& context, ast::Path parts) {
  const ast::Identifier& first = parts.front();
  if (parts.size() == 1 && (first.empty() || first.hole)) {
    return make_unknown(context, first.hole.value_or(UnknownReason::kEarlierError), first.span);
  }
  auto* const column = context.make<ast::ColumnRef>(first.span.to(parts.back().span));
  column->parts = parts;
  return column;
}

const ast::Expr* make_subquery(Context& context, ast::SubqueryForm form, const ast::Query* query, Span span) {
  auto* const subquery = context.make<ast::Subquery>(span);
  subquery->form = form;
  subquery->query = query;
  return subquery;
}

const ast::Expr* make_cast(Context& context, const ast::Expr* operand, const ast::TypeName* type,
                           ast::CastForm form, Span span) {
  auto* const cast = context.make<ast::Cast>(span);
  cast->operand = operand;
  cast->type = type;
  cast->form = form;
  return cast;
}

const ast::Identifier* lone_name(const ast::Expr& expr) {
  const auto* const column = expr.as<ast::ColumnRef>();
  return column != nullptr && column->parts.size() == 1 ? &column->parts.front() : nullptr;
}

ast::ExprList elements_of(Context& context, const ast::Expr* expr) {
  const auto* const row = expr->as<ast::Row>();
  return row != nullptr ? row->elements : context.one(expr);
}

}  // namespace headwater::parser
