#include <algorithm>
#include <span>

#include "base/format.h"
#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

bool is_decorated(const ast::Query& query) {
  return !query.with.ctes.empty() || query.with.hole || !query.order_by.empty() || query.order_by_all ||
         query.limit != nullptr || query.offset != nullptr;
}

/// A query that can take a WITH, an ORDER BY or a LIMIT of its own.
ast::Query* undecorated(Context& context, ast::Query* query) {
  if (!is_decorated(*query)) return query;
  auto* const nested = context.make<ast::NestedQuery>(query->span);
  nested->query = query;
  return nested;
}

ast::Query* make_unknown_query(Context& context, UnknownReason reason, Span span) {
  auto* const unknown = context.make<ast::UnknownQuery>(span);
  unknown->reason = reason;
  return unknown;
}

ast::Query* make_chain(Context& context, const ast::Query* first, std::span<const ast::SetOperand> rest) {
  auto* const chain = context.make<ast::SetOperation>(first->span.to(rest.back().query->span));
  chain->first = first;
  chain->rest = context.arena.copy(rest);
  return chain;
}

/// Joins the operands, INTERSECT first.
ast::Query* combine(Context& context, ast::Query* first, std::span<const ast::SetOperand> rest) {
  if (rest.empty()) return first;
  if (context.has(Feature::kUnmixedSetOperators)) {
    const auto other = std::ranges::find_if(rest, [&](const ast::SetOperand& operand) {
      return operand.op != rest.front().op || operand.all != rest.front().all;
    });
    if (other != rest.end()) {
      context.refuse(other->keyword,
                     formatted("different set operators need parentheses in {}", context.syntax.name()));
    }
  }
  const auto take_intersections = [&](const ast::Query* left) {
    const auto end = std::ranges::find_if(
        rest, [](const ast::SetOperand& operand) { return operand.op != ast::SetOperator::kIntersect; });
    const std::span<const ast::SetOperand> run(rest.begin(), end);
    rest = rest.subspan(run.size());
    return run.empty() ? nullptr : make_chain(context, left, run);
  };
  if (ast::Query* intersection = take_intersections(first)) first = intersection;
  std::vector<ast::SetOperand> loose;
  while (!rest.empty()) {
    loose.push_back(rest.front());
    rest = rest.subspan(1);
    if (const ast::Query* intersection = take_intersections(loose.back().query))
      loose.back().query = intersection;
  }
  return loose.empty() ? first : make_chain(context, first, loose);
}

ast::Cte lower_cte(Context& context, const TreeNode& cte) {
  ast::Cte lowered{.span = cte.span, .name = lower_name(context, cte.get(sym::IDENT))};
  if (const TreeNode* columns = cte.find(sym::columnAliases))
    lowered.columns = lower_column_aliases(context, *columns);
  if (const TreeNode* bracket = cte.find(sym::QUERY_PAREN);
      bracket != nullptr && !context.has(Feature::kOptionalAs)) {
    context.refuse(bracket->span, "expected `as`, found `(`");
  }
  lowered.query = lower_query(context, cte.get(sym::queryOrChange));
  std::vector<ast::Identifier> added;
  for (const TreeNode& search : cte) {
    if (search.symbol != sym::cteSearch) continue;
    const ast::List<ast::Identifier> names = lower_names(context, search);
    added.insert(added.end(), names.begin(), names.end());
  }
  lowered.added_columns = context.arena.copy(added);
  return lowered;
}

/// A hole after a query may hold any clause, or more operands.
void mark_incomplete(ast::Query& query, UnknownReason reason) {
  if (query.kind == ast::QueryKind::kSelect) static_cast<ast::Select&>(query).incomplete = reason;
}

/// Folds the flat list of a `queryBody` from left to right.
class BodyFolder {
 public:
  BodyFolder(Context& context, const TreeNode& query_body)
      : context_(context),
        query_(lower_query_term(context, query_body.first())),
        last_operand_(&query_body),
        sealed_(query_body.first().first().symbol == sym::QUERY_PAREN) {
    for (const TreeNode& part : query_body) {
      if (part.symbol == sym::setOperand) last_operand_ = &part;
    }
  }

  void add(const TreeNode& part) {
    switch (part.symbol) {
      case sym::setOperand: add_operand(part); break;
      case sym::queryTerm:
      case sym::lock: break;
      case sym::HOLE: mark_incomplete(*query_, context_.hole_reason(part)); break;
      case sym::pipe:
        if (const TreeNode* with = part.find(sym::withClause)) {
          const ast::List<ast::Cte> ctes = lower_with(context_, with).ctes;
          piped_ctes_.insert(piped_ctes_.end(), ctes.begin(), ctes.end());
        } else {
          query_ = lower_pipe(context_, close(), part);
          sealed_ = false;
          suffix_ = nullptr;
        }
        break;
      default: add_suffix(part);
    }
  }

  ast::Query* finish(const TreeNode* with_clause) {
    close();
    if (with_clause == nullptr && piped_ctes_.empty()) return query_;
    unseal();
    query_->with = lower_with(context_, with_clause);
    if (with_clause != nullptr) query_->span.begin = with_clause->span.begin;
    if (!piped_ctes_.empty()) {
      piped_ctes_.insert(piped_ctes_.begin(), query_->with.ctes.begin(), query_->with.ctes.end());
      query_->with.ctes = context_.arena.copy(piped_ctes_);
    }
    return query_;
  }

 private:
  ast::Query* close() {
    if (!operands_.empty()) sealed_ = false;
    query_ = combine(context_, query_, operands_);
    operands_.clear();
    return query_;
  }

  void unseal() {
    if (sealed_) query_ = undecorated(context_, query_);
    sealed_ = false;
  }

  void add_operand(const TreeNode& set_operand) {
    ast::SetOperand operand = lower_set_operator(context_, set_operand);
    if (suffix_ != nullptr && !context_.has(Feature::kEarlyOrderBy)) {
      context_.refuse(operand.keyword,
                      formatted("`{}` cannot follow `{}`", context_.words(set_operand.first()),
                                context_.words(suffix_->first())),
                      "put the query before it in parentheses");
    }
    suffix_ = nullptr;
    if (const TreeNode* query = set_operand.find(sym::query)) {
      context_.require(Feature::kLateWith, query->first().first().span,
                       "`with` after a set operator, without parentheses,");
      latest_ = lower_query(context_, *query);
    } else {
      latest_ = lower_query_term(context_, set_operand.get(sym::queryTerm));
    }
    operand.query = latest_;
    operands_.push_back(operand);
  }

  void add_suffix(const TreeNode& clause) {
    // An ORDER BY that comes before a set operator belongs to its own operand.
    const bool is_early = !operands_.empty() && &clause < last_operand_;
    if (!is_early) {
      close();
      unseal();
    }
    const bool repeats =
        suffix_ != nullptr &&
        (suffix_->symbol == clause.symbol ? clause.symbol != sym::arrangeBy : clause.symbol == sym::orderBy);
    if (repeats) {
      context_.refuse(clause.first().span,
                      formatted("`{}` cannot follow `{}`", context_.words(clause.first()),
                                context_.words(suffix_->first())));
    }
    suffix_ = &clause;
    lower_query_suffix(context_, is_early ? *latest_ : *query_, clause);
  }

  Context& context_;
  ast::Query* query_;
  ast::Query* latest_ = nullptr;  ///< The last of `operands_`.
  const TreeNode* last_operand_;
  std::vector<ast::SetOperand> operands_;
  std::vector<ast::Cte> piped_ctes_;
  bool sealed_;                       ///< It is in parentheses, so its own clauses stay its own.
  const TreeNode* suffix_ = nullptr;  ///< The last ORDER BY or LIMIT.
};

}  // namespace

ast::Query* lower_query(Context& context, const TreeNode& query) {
  const TreeNode* const with_clause = query.find(sym::withClause);
  const TreeNode& body = with_clause != nullptr ? with_clause->next() : query.first();
  if (body.symbol == sym::queryBody) return lower_query_body(context, body, with_clause);
  context.require(Feature::kModifyingCtes, body.first().span, "changing a table within `with`");
  auto* const modification = context.make<ast::Modification>(query.span);
  modification->statement = lower_change(context, body, with_clause);
  return modification;
}

ast::Query* lower_query_body(Context& context, const TreeNode& query_body, const TreeNode* with_clause) {
  BodyFolder folder(context, query_body);
  for (const TreeNode& part : query_body) folder.add(part);
  return folder.finish(with_clause);
}

ast::Query* lower_query_term(Context& context, const TreeNode& query_term) {
  const TreeNode& first = query_term.first();
  switch (first.symbol) {
    case sym::select: return lower_select(context, first);
    case sym::QUERY_PAREN: return lower_query(context, first.next());
    case sym::QUERY_HOLE: return make_unknown_query(context, context.hole_reason(first), first.span);
    case sym::INSPECT: return make_unknown_query(context, UnknownReason::kUnsupported, query_term.span);
    case sym::TABLE:
      return select_all_from(
          context, make_named_table(context, lower_table_name(context, first.next()), first.next().span),
          query_term.span);
    case sym::values: {
      ast::Query* const values = lower_values(context, first);
      const TreeNode* const alias = first.find(sym::tableAlias);
      if (alias == nullptr) return values;
      context.require(Feature::kValuesInFrom, alias->span, "an alias right after `values`");
      ast::DerivedTable* const table = make_derived(context, values, first.span);
      table->alias = lower_alias(context, *alias);
      return select_all_from(context, table, first.span);
    }
    default: return lower_reshaping_statement(context, first);
  }
}

ast::With lower_with(Context& context, const TreeNode* with_clause) {
  if (with_clause == nullptr) return {};
  ast::With with{.ctes = context.each(*with_clause, sym::cte, lower_cte),
                 .hole = context.doubt_in(with_clause->span)};
  for (const TreeNode& child : *with_clause) {
    with.recursive |= child.symbol == sym::RECURSIVE || child.has(sym::RECURSIVE);
    if (child.symbol == sym::HOLE) with.hole = context.hole_reason(child);
  }
  for (const ast::Cte& cte : with.ctes) {
    if (cte.name.hole) with.hole = cte.name.hole;
  }
  return with;
}

ast::Query* lower_values(Context& context, const TreeNode& parent) {
  auto* const values = context.make<ast::Values>(parent.span);
  values->rows = context.each(parent, sym::expr, [](Context& inner, const TreeNode& row) {
    return ast::ValuesRow{row.span, with_defaults(inner, elements_of(inner, lower_expr(inner, row)))};
  });
  // A repair may have changed the length of a row.
  const std::optional<UnknownReason> doubt = context.doubt_in(parent.span);
  return doubt ? make_unknown_query(context, *doubt, parent.span) : values;
}

ast::SetOperand lower_set_operator(Context& context, const TreeNode& parent) {
  const TreeNode& keyword = parent.get(sym::SET_OPERATOR);
  const auto says = [&](std::string_view word) { return context.has_word(keyword, word); };
  ast::SetOperand operand{.keyword = keyword.span, .all = says("all")};
  operand.op = says("union")       ? ast::SetOperator::kUnion
               : says("intersect") ? ast::SetOperator::kIntersect
                                   : ast::SetOperator::kExcept;
  if (says("left")) {
    operand.match = ast::ColumnMatch::kByNameLeft;
  } else if (says("full") || says("outer")) {
    operand.match = ast::ColumnMatch::kByName;
  } else if (says("inner") || (says("corresponding") && !says("strict"))) {
    operand.match = ast::ColumnMatch::kByNameCommon;
  } else if (says("name") || says("strict")) {
    operand.match =
        context.has(Feature::kStrictByName) ? ast::ColumnMatch::kByNameStrict : ast::ColumnMatch::kByName;
  }
  if (const TreeNode* names = parent.find(sym::names)) operand.match_columns = lower_names(context, *names);
  return operand;
}

void lower_query_suffix(Context& context, ast::Query& query, const TreeNode& clause) {
  query.span.end = clause.span.end;
  const TreeNode* const rows = clause.find(sym::ROWS);
  if (clause.has(sym::PERCENT) || (rows != nullptr && context.has_word(*rows, "ties")))
    query.modifiers = context.with_modifier(query.modifiers, clause, clause.span);
  if (clause.symbol == sym::orderBy || clause.symbol == sym::arrangeBy) {
    const ast::List<ast::OrderItem> more = lower_order_items(context, clause);
    std::vector<ast::OrderItem> items(query.order_by.begin(), query.order_by.end());
    items.insert(items.end(), more.begin(), more.end());
    query.order_by = query.order_by.empty() ? more : context.arena.copy(items);
    query.order_by_all = clause.has(sym::ALL);
    if (query.order_by_all) context.require(Feature::kOrderByAll, clause.span, "`order by all`");
  } else if (clause.has(sym::expr)) {
    (clause.symbol == sym::offset ? query.offset : query.limit) = lower_clause(context, &clause);
  } else if (clause.symbol == sym::fetch) {
    query.limit = make_literal(context, ast::LiteralKind::kInteger, "1", clause.span);
  }
}

}  // namespace headwater::parser
