// WITH: the names of CTEs, recursion, and those that nothing reads.

#include <algorithm>
#include <ranges>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/format.h"
#include "semantic/bind/from.h"
#include "semantic/bind/query.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

/// Each CTE that is bound ahead of its turn takes stack.
constexpr int kMaxForwardCtes = 32;

Relation as_cte(Context& context, const Cte& cte, const Relation& body) {
  const ast::Cte& syntax = *cte.syntax;
  const ast::List<ast::ColumnAlias> names =
      context.rules.column_lists == ColumnLists::kShortOrLongForCte && body.is_counted()
          ? syntax.columns.first(std::min(syntax.columns.size(), body.size()))
          : syntax.columns;
  Relation relation = as_table(context, body, names);
  if (syntax.added_columns.empty()) return relation;
  ColumnList& columns = context.new_columns() = *relation.columns;
  for (const ast::Identifier& added : syntax.added_columns) {
    columns.add(make_slot(context, context.stored(added), added.span,
                          Type::unknown(UnknownReason::kUnsupported), FlowId::kNone, 0));
  }
  relation.columns = &columns;
  // The recursive arm does not select the columns that SEARCH and CYCLE add, so it must not be told their
  // number.
  if (cte.state != Cte::State::kBound) relation.parts.push_back({.reason = UnknownReason::kUnsupported});
  return relation;
}

void check_anchor_type(Context& context, const Slot& anchor, const Slot& whole) {
  if (check_coercion(context.dialect, {.type = whole.type()}, anchor.type())) return;
  context.report(rules::kTypeMismatch, anchor.item,
                 formatted("`{}` is `{}` in the first arm of this recursive CTE, but `{}` in a later one",
                           anchor.name.text(), anchor.type().spelling(), whole.type().spelling()),
                 "cast it in the first arm");
}

/// Once all the arms are bound, gives the columns that the CTE read from itself their full lineage.
void close_recursion(Context& context, Cte& cte, Relation& relation) {
  const ColumnList& anchor = *cte.anchor;
  ColumnList& columns = context.new_columns();
  for (std::size_t index = 0; index < relation.size(); ++index) {
    Slot slot = (*relation.columns)[index];
    if (index < anchor.size()) {
      context.flows.fill(anchor[index].flow, slot.flow);
      if (context.has(NameFeature::kAnchorMustFit)) check_anchor_type(context, anchor[index], slot);
      const bool has_anchor_type =
          context.has(NameFeature::kAnchorTypes) || context.has(NameFeature::kAnchorMustFit);
      if (has_anchor_type && anchor[index].type().is_known()) slot.operand.type = anchor[index].type();
    }
    columns.add(slot);
  }
  relation.columns = &columns;
}

void bind_cte(Context& context, Cte& cte) {
  const Override in_cte(context.current_cte, &cte);
  cte.state = Cte::State::kBinding;
  const Relation body = bind_query(context, *cte.syntax->query, cte.outer);
  cte.state = Cte::State::kBound;
  cte.relation = as_cte(context, cte, body);
  if (cte.anchor != nullptr && cte.reads_itself) close_recursion(context, cte, cte.relation);
  context.tree[cte.definition].query = body.query;
}

}  // namespace

CteScope::CteScope(Context& context, const ast::With& with, Scope* outer)
    : context_(context), hidden_before_(context.hidden_ctes) {
  if (with.hole) {
    context.hidden_ctes = with.hole;
    context.note_gap(*with.hole, with.ctes.empty() ? Span() : with.ctes.front().name.span);
  }
  if (with.ctes.empty()) return;
  const bool sees_later = with.recursive && context.rules.recursion == Recursion::kSeesLater;
  std::unordered_set<Name> seen;
  std::vector<Cte*> declared;
  for (const ast::Cte& syntax : with.ctes) {
    const Name name = context.stored(syntax.name);
    if (syntax.name.hole) {
      context.hidden_ctes = syntax.name.hole;
      context.note_gap(*syntax.name.hole, syntax.name.span);
    } else if (!name.empty() && !seen.insert(context.rules.comparable(name)).second &&
               !context.has(NameFeature::kRepeatedCtes)) {
      context.report(rules::kDuplicateAlias, syntax.name.span,
                     formatted("this WITH defines `{}` twice", syntax.name.name.text()));
    }
    Cte& cte = context.all_ctes.emplace_back(
        Cte{.syntax = &syntax,
            .outer = outer,
            .name = name,
            .recursive = with.recursive || context.rules.recursion == Recursion::kImplicit,
            .definition = context.define(
                {.kind = resolved::Definition::Kind::kCte, .name = name, .span = syntax.name.span})});
    // A hole may stand for text that reads it.
    cte.used = with.hole.has_value();
    declared.push_back(&cte);
    context.ctes[names_.emplace_back(name.lower())].push_back(&cte);
    if (!sees_later) bind_cte(context, cte);
  }
  for (Cte* cte : declared) {
    if (cte->state == Cte::State::kWaiting) bind_cte(context, *cte);
  }
}

CteScope::~CteScope() {
  for (const Name name : names_) context_.ctes[name].pop_back();
  context_.hidden_ctes = hidden_before_;
}

const Cte* find_cte(Context& context, const ast::Identifier& name) {
  const auto named = context.ctes.find(name.name.lower());
  if (named == context.ctes.end()) return nullptr;
  for (Cte* cte : std::views::reverse(named->second)) {
    // Until its first arm is bound, a CTE's own name means whatever it meant before.
    if (cte->state == Cte::State::kBinding || !context.same_name(cte->name, context.stored(name))) continue;
    if (cte->state == Cte::State::kWaiting) {
      const Override ahead(context.forward_ctes, context.forward_ctes + 1);
      if (context.forward_ctes <= kMaxForwardCtes) {
        bind_cte(context, *cte);
      } else {
        context.note_gap(UnknownReason::kUnsupported, name.span, "too many CTEs in a row read a later one");
        cte->relation = unknown_relation(UnknownReason::kUnsupported);
      }
    }
    cte->reads_itself = cte->reads_itself || cte->state == Cte::State::kAnchored;
    if (context.current_cte == nullptr) {
      cte->used = true;
    } else {
      context.current_cte->reads.push_back(cte);
    }
    return cte;
  }
  return nullptr;
}

void offer_anchor(Context& context, const ast::SetOperation& operation, const Relation& first) {
  Cte* const cte = context.current_cte;
  if (cte == nullptr || !cte->recursive) return;
  const ast::Query* body = cte->syntax->query;
  while (const auto* const nested = body->as<ast::NestedQuery>()) body = nested->query;
  if (body != &operation || operation.rest.empty() || operation.rest.back().op != ast::SetOperator::kUnion)
    return;

  const Override quietly(context.quiet, true);
  cte->relation = as_cte(context, *cte, first);
  ColumnList& columns = context.new_columns();
  for (Slot slot : *cte->relation.columns) {
    slot.flow = context.flows.placeholder();
    const Type type =
        context.has(NameFeature::kAnchorMustFit) ? column_type(context.dialect, slot.type()) : slot.type();
    slot.operand = {.type = type.kind() == TypeKind::kNull ? Type::unknown(UnknownReason::kUnsupported)
                                                           : type.nullable()};
    columns.add(slot);
  }
  cte->relation.columns = cte->anchor = &columns;
  cte->state = Cte::State::kAnchored;
}

void excuse_unused_ctes(Context& context) {
  if (context.problems.empty() || context.gap || !context.has(NameFeature::kSkipsUnusedCtes)) return;
  std::vector<Cte*> pending;
  for (Cte& cte : context.all_ctes) {
    if (cte.used) pending.push_back(&cte);
  }
  while (!pending.empty()) {
    const Cte* const reader = pending.back();
    pending.pop_back();
    for (Cte* read : reader->reads) {
      if (!std::exchange(read->used, true)) pending.push_back(read);
    }
  }
  for (const Cte& cte : context.all_ctes) {
    if (cte.used) continue;
    for (const std::size_t index : cte.problems) {
      Problem& problem = context.problems[index];
      problem.rule.severity =
          problem.rule.severity == Severity::kError ? Severity::kWarning : Severity::kInfo;
      problem.notes.push_back({formatted("nothing reads `{}`, so {} does not check it",
                                         cte.syntax->name.name.text(), context.dialect.name()),
                               cte.syntax->name.span});
    }
  }
}

}  // namespace headwater::semantic::binder
