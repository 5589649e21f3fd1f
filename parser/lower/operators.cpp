#include <algorithm>
#include <cstdint>

#include "base/format.h"
#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

using ast::Operator;

bool is_comparison(Operator op) { return op >= Operator::kEqual && op <= Operator::kGreaterOrEqual; }

/// Builds the tree of a flat `expr` by the dialect's precedence.
class Climber {
 public:
  Climber(Context& context, Cursor cursor)
      : context_(context), levels_(context.syntax.levels()), cursor_(cursor) {}

  const ast::Expr* whole() { return climb(0); }

 private:
  Span extent(const ast::Expr* expr) const { return context_.extent(expr); }

  bool is_negated(const TreeNode& leaf) const {
    return context_.has_word(leaf, "not") || (leaf.token_count > 1 && context_.has_word(leaf, "!"));
  }

  /// Takes the operators that bind tighter than `floor`.
  const ast::Expr* climb(std::uint8_t floor) {
    const ast::Expr* left = operand();
    bool compared = false;
    while (!cursor_.done()) {
      const TreeNode& leaf = cursor_.peek();
      const std::uint8_t level = infix_level(leaf);
      if (level <= floor) break;
      if (leaf.symbol == sym::AND || leaf.symbol == sym::OR) {
        left = logical(left, level);
        continue;
      }
      const bool compares = leaf.symbol != sym::WORD_OPERATOR && is_comparison(word(leaf).op);
      if (compares && compared && !context_.has(Feature::kChainedComparisons)) {
        context_.refuse(leaf.span, formatted("comparisons cannot be chained in {}", context_.syntax.name()),
                        "join them with `and`, or put one in parentheses");
      }
      compared = compares;
      left = apply(left, cursor_.take(), level);
    }
    return left;
  }

  const Word& word(const TreeNode& leaf) const {
    if (leaf.token_count == 1) return context_.syntax.word(context_.token(leaf));
    if (leaf.is_missing()) return context_.syntax.word(Name(leaf.symbol == sym::AND ? "and" : "="));
    return context_.syntax.word(Name(leaf.span.in(context_.text)));
  }

  std::uint8_t infix_level(const TreeNode& leaf) const {
    switch (leaf.symbol) {
      case sym::TEST: return levels_.is;
      case sym::IN: return levels_.in;
      case sym::BETWEEN: return levels_.between;
      case sym::LIKE:
      case sym::ESCAPE: return levels_.like;
      case sym::TRAILING_HOLE:
      case sym::CAST_OPERATOR: return UINT8_MAX;
      case sym::WORD_OPERATOR:
        if (leaf.token_count > 1) return context_.last_word(leaf) == "zone" ? levels_.at : levels_.is;
        break;
      default: break;
    }
    const std::uint8_t level = word(leaf).infix;
    return level != 0 ? level : std::max(levels_.other, levels_.like);
  }

  ast::OperatorUse use(const TreeNode& leaf) const {
    if (leaf.symbol == sym::LIKE) {
      const Name last = context_.last_word(leaf);
      return {Operator::kLike, last == "to" ? Name("similar to") : last, leaf.span};
    }
    if (leaf.symbol == sym::WORD_OPERATOR && leaf.token_count > 1) {
      const Operator op = context_.last_word(leaf) == "zone" ? Operator::kAtTimeZone
                          : context_.has_word(leaf, "not")   ? Operator::kNotDistinctFrom
                                                             : Operator::kDistinctFrom;
      return {op, Name(context_.words(leaf)), leaf.span};
    }
    const Word& known = word(leaf);
    if (known.infix == 0 && known.prefix == 0)
      return {Operator::kOther, Name(leaf.span.in(context_.text)), leaf.span};
    return {known.op, known.spelling, leaf.span};
  }

  const ast::Expr* operand() {
    while (cursor_.take(sym::INERT_PREFIX) != nullptr) {
    }
    const TreeNode& node = cursor_.take();
    if (node.symbol == sym::term) return lower_term(context_, node);
    if (node.symbol == sym::LEADING_HOLE) return beside_hole(operand(), node);
    const std::uint8_t level = word(node).prefix != 0 ? word(node).prefix : levels_.other;
    const ast::Expr* const value = checked(climb(level));
    auto* const unary = context_.make<ast::Unary>(node.span.to(extent(value)));
    unary->op = use(node);
    unary->operand = value;
    return unary;
  }

  /// Whatever the hole does to its operand, it is like a function that may be any.
  const ast::Expr* beside_hole(const ast::Expr* value, const TreeNode& hole) {
    if (value->kind == ast::ExprKind::kStar) return value;
    const Span own = extent(value);
    const Span span{std::min(own.begin, hole.span.begin), std::max(own.end, hole.span.end)};
    ast::Call* const call = make_call(context_, "", {value}, span);
    call->name = context_.one(lower_name(context_, hole));
    return call;
  }

  /// The grammar takes `*` as any operand.
  const ast::Expr* checked(const ast::Expr* value) {
    const auto* const star = value->as<ast::Star>();
    if (star == nullptr || !star->qualifier.empty() || star->base != nullptr) return value;
    context_.refuse(value->span, "expected an expression, found `*`");
    return make_unknown(context_, UnknownReason::kEarlierError, value->span);
  }

  const ast::Expr* logical(const ast::Expr* first, std::uint8_t level) {
    const Symbol connective = cursor_.symbol();
    std::vector<const ast::Expr*> operands{checked(first)};
    while (cursor_.take(connective) != nullptr) operands.push_back(checked(climb(level)));
    auto* const chain = context_.make<ast::Logical>(extent(first).to(extent(operands.back())));
    chain->is_and = connective == sym::AND;
    chain->operands = context_.arena.copy(operands);
    return chain;
  }

  const ast::Expr* apply(const ast::Expr* left, const TreeNode& leaf, std::uint8_t level) {
    if (leaf.symbol == sym::TRAILING_HOLE) return beside_hole(left, leaf);
    const bool picks_columns = (leaf.symbol == sym::LIKE || leaf.symbol == sym::ANY_OPERATOR) &&
                               context_.has(Feature::kStarPatterns);
    if (!picks_columns) left = checked(left);
    switch (leaf.symbol) {
      case sym::TEST: return test(left, leaf);
      case sym::BETWEEN: return between(left, leaf, level);
      case sym::IN: return in(left, leaf, level);
      case sym::FACTORIAL: return make_call(context_, "factorial", {left}, extent(left).to(leaf.span));
      case sym::CAST_OPERATOR: {
        const TreeNode& type = cursor_.take();
        return make_cast(context_, left, lower_type(context_, type), ast::CastForm::kOperator,
                         extent(left).to(type.span));
      }
      case sym::ESCAPE:
        context_.refuse(leaf.span, "`escape` must follow a `like` pattern");
        climb(level);
        return left;
      default: return binary(left, leaf, level);
    }
  }

  const ast::Expr* test(const ast::Expr* value, const TreeNode& leaf) {
    const Name last = context_.last_word(leaf);
    auto* const is = context_.make<ast::Is>(extent(value).to(leaf.span));
    is->operand = value;
    is->negated = last == "notnull" || context_.has_word(leaf, "not");
    is->test = last.text().ends_with("null") ? ast::IsTest::kNull
               : last == "true"              ? ast::IsTest::kTrue
               : last == "false"             ? ast::IsTest::kFalse
               : last == "unknown"           ? ast::IsTest::kUnknown
                                             : ast::IsTest::kOther;
    return is;
  }

  const ast::Expr* between(const ast::Expr* value, const TreeNode& leaf, std::uint8_t level) {
    auto* const range = context_.make<ast::Between>(extent(value));
    range->operand = value;
    range->negated = context_.has_word(leaf, "not");
    range->symmetric = context_.has_word(leaf, "symmetric");
    range->low = checked(climb(levels_.negation));
    if (cursor_.take(sym::AND) != nullptr) {
      range->high = checked(climb(level));
    } else {
      context_.refuse(leaf.span, "`between` needs an `and` and an upper bound");
      range->high = make_unknown(context_, UnknownReason::kEarlierError, range->low->span);
    }
    range->span.end = extent(range->high).end;
    return range;
  }

  ast::Quantified* quantified(const ast::Expr* value, ast::OperatorUse op, ast::Quantifier quantifier,
                              const TreeNode& leaf, Span last) {
    auto* const node = context_.make<ast::Quantified>(extent(value).to(last));
    node->op = op;
    node->quantifier = quantifier;
    node->operand = value;
    node->negated = op.op != Operator::kNotDistinctFrom && is_negated(leaf);
    return node;
  }

  static const ast::Query* lone_query(ast::ExprList values) {
    const auto* const subquery = values.size() == 1 ? values.front()->as<ast::Subquery>() : nullptr;
    return subquery != nullptr && subquery->form != ast::SubqueryForm::kExists &&
                   subquery->form != ast::SubqueryForm::kArray
               ? subquery->query
               : nullptr;
  }

  const ast::Expr* in(const ast::Expr* value, const TreeNode& leaf, std::uint8_t level) {
    static const Name equals("=");
    ast::Quantified* const node =
        quantified(value, {Operator::kEqual, equals, leaf.span}, ast::Quantifier::kIn, leaf, leaf.span);
    if (cursor_.symbol() == sym::term && cursor_.peek().first().symbol == sym::group) {
      Cursor parts(cursor_.take());
      const TreeNode& group = parts.take();
      node->span.end = group.span.end;
      const TreeNode* const query = group.find(sym::query);
      const ast::ExprList values = lower_exprs(context_, group);
      node->query = query != nullptr ? lower_query(context_, *query) : lone_query(values);
      if (node->query == nullptr) node->list = values;
      if (node->query == nullptr && values.empty() && !context_.has(Feature::kEmptyTuples))
        context_.refuse(group.span, "`in` needs at least one value");
      return lower_suffixes(context_, node, parts);
    }
    const ast::Expr* const values = checked(climb(level));
    node->span.end = extent(values).end;
    if (const ast::Call* unnest = call_of(*values, {"unnest"});
        unnest != nullptr && unnest->arguments.size() == 1) {
      node->array = unnest->arguments.front().value;
    } else if (values->kind == ast::ExprKind::kUnknown || values->kind == ast::ExprKind::kParameter) {
      node->list = context_.one(values);
    } else {
      node->array = values;
      if (!context_.has(Feature::kInArrays))
        context_.refuse(values->span, "the values after `in` need parentheses");
    }
    return node;
  }

  const ast::Expr* binary(const ast::Expr* left, const TreeNode& leaf, std::uint8_t level) {
    ast::OperatorUse op = use(leaf);
    if (const TreeNode* brackets = cursor_.take(sym::balanced)) {
      // `operator(pg_catalog.+)`
      const Token& mark = context_.token(brackets[brackets->size - 2]);
      op = {context_.syntax.word(mark).op, mark.name, leaf.span.to(brackets->span)};
    }
    const TreeNode* const callee = cursor_.symbol() == sym::term ? &cursor_.peek().first() : nullptr;
    const ast::Expr* const right = checked(climb(level));
    const ast::Expr* const escape =
        leaf.symbol == sym::LIKE && cursor_.take(sym::ESCAPE) != nullptr ? climb(level) : nullptr;
    if (const ast::Call* call = call_of(*right, {"any", "some", "all"});
        call != nullptr && callee != nullptr) {
      return each_of(left, op, leaf, *call, callee->token_count > 1);
    }
    if (op.spelling == "->" && right->kind == ast::ExprKind::kLiteral)
      context_.require(Feature::kJsonArrows, leaf.span, "`->`");
    auto* const node =
        context_.make<ast::Binary>(extent(left).to(extent(escape != nullptr ? escape : right)));
    node->op = op;
    node->left = left;
    node->right = right;
    node->negated = leaf.symbol == sym::LIKE && is_negated(leaf);
    node->escape = escape;
    return node;
  }

  /// `x = any (...)`, which the grammar reads as a call.
  const ast::Expr* each_of(const ast::Expr* value, ast::OperatorUse op, const TreeNode& leaf,
                           const ast::Call& call, bool unnests) {
    const bool is_all = call.name.front().name.lower() == "all";
    ast::Quantified* const node =
        quantified(value, op, is_all ? ast::Quantifier::kAll : ast::Quantifier::kAny, leaf, call.span);
    const ast::ExprList values = values_of(context_, call.arguments);
    node->query = unnests ? nullptr : lone_query(values);
    if (node->query != nullptr) return node;
    if (values.size() == 1 && (unnests || context_.has(Feature::kQuantifiedArrays))) {
      node->array = values.front();
    } else {
      node->list = values.size() == 1 ? elements_of(context_, values.front()) : values;
    }
    return node;
  }

  Context& context_;
  const Levels& levels_;
  Cursor cursor_;
};

}  // namespace

const ast::Expr* lower_operators(Context& context, Cursor cursor) { return Climber(context, cursor).whole(); }

const ast::Expr* lower_expr(Context& context, const TreeNode& expr) {
  const TreeNode* const term = expr.only_child();
  return term != nullptr ? lower_term(context, *term) : lower_operators(context, Cursor(expr));
}

ast::ExprList lower_exprs(Context& context, const TreeNode& parent) {
  return context.each(parent, sym::expr, lower_expr);
}

const ast::Expr* lower_clause(Context& context, const TreeNode* parent) {
  return parent == nullptr ? nullptr : lower_expr(context, parent->get(sym::expr));
}

}  // namespace headwater::parser
