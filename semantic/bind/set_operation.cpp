// UNION, INTERSECT and EXCEPT. A chain is folded arm by arm, in time that is linear in its size.

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "semantic/bind/derive.h"
#include "semantic/bind/find.h"
#include "semantic/bind/name_errors.h"
#include "semantic/bind/query.h"
#include "semantic/bind/star.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

using ast::ColumnMatch;
using ast::SetOperator;

std::string_view keyword_of(SetOperator op) {
  return op == SetOperator::kUnion ? "UNION" : op == SetOperator::kIntersect ? "INTERSECT" : "EXCEPT";
}

class SetBinder {
 public:
  SetBinder(Context& context, const ast::SetOperation& operation, Scope* outer)
      : context_(context), operation_(operation), scope_{.outer = outer} {}

  Relation bind() {
    scope_.query = context_.record_query(resolved::Query::Kind::kSetOperation, operation_.span, scope_.outer);
    const Relation first = bind_arm(*operation_.first);
    for (std::size_t index = 0; index < first.size(); ++index) add_column(first, index);
    parts_ = first.parts;
    placed_ = first.placed;
    offer_anchor(context_, operation_, first);
    for (const ast::SetOperand& operand : operation_.rest) add_arm(operand);

    Relation result = finish();
    result.form = first.form;
    bind_result_order(context_, operation_, scope_.outer, result, arms_);
    return result;
  }

 private:
  struct Column {
    Slot slot;
    std::vector<Edge> edges;
    bool is_matched = false;  ///< By the current arm.
    std::vector<StepId> arms;
  };

  bool is_counted() const { return adds_none(parts_); }

  Relation bind_arm(const ast::Query& query) {
    Relation arm = bind_query(context_, query, scope_.outer);
    arms_.push_back(arm.columns);
    scope_.influences.push_back({arm.rows, kUnchanged});
    scope_.add_meaning(arm.rows_meaning);
    if (arm.query) context_.tree[scope_.query].arms.push_back(arm.query);
    return arm;
  }

  Column& add_column(const Relation& arm, std::size_t index) {
    Slot slot = (*arm.columns)[index];
    const Value value = arm.value_at(index);
    slot.operand = value.operand;
    slot.item = value.span;
    slot.may_be_key = false;
    Column& column = columns_.emplace_back(slot, std::vector{Edge{slot.flow, kUnchanged}}, true);
    add_step(column, value);
    return column;
  }

  void add_step(Column& column, const Value& value) {
    if (operand_ != nullptr && operand_->op == SetOperator::kExcept) return;
    if (const StepId step = derive(context_, column.slot.name, value)) column.arms.push_back(step);
  }

  void add_arm(const ast::SetOperand& operand) {
    const Relation arm = bind_arm(*operand.query);
    operand_ = &operand;
    scope_.add_meaning((static_cast<Fingerprint>(operand.op) * 16) +
                       (static_cast<Fingerprint>(operand.match) * 2) + (operand.all ? 1 : 0));
    if (operand.match == ColumnMatch::kByPosition) {
      add_by_position(arm);
    } else {
      add_by_name(arm);
    }
    if (operand.all && operand.op == SetOperator::kUnion) return;
    compares_ = operand.op == SetOperator::kUnion && compares_ != Via::kFilter ? Via::kGroupBy : Via::kFilter;
    for (const Column& column : columns_) {
      const Checked valid = check_groupable(context_.dialect, column.slot.type(), keyword_of(operand.op));
      if (!valid && !std::exchange(is_incomparable_, true))
        context_.report(valid.error(), operand.keyword, {});
    }
  }

  void add_flow(Column& column, FlowId flow, Fingerprint meaning, Link link = kUnchanged) {
    column.slot.meaning = combine(column.slot.meaning, meaning);
    // What EXCEPT takes away gives no column its value.
    if (operand_->op == SetOperator::kExcept) {
      scope_.influences.push_back({flow, {.via = Via::kFilter}});
    } else if (flow != FlowId::kNone) {
      column.edges.push_back({flow, link});
    }
  }

  void merge(Column& column, const Value& value) {
    add_flow(column, value.flow, value.fingerprints.meaning);
    add_step(column, value);
    Operand& merged = column.slot.operand;
    const bool is_plain =
        merged.form == Operand::Form::kExpression && value.operand.form <= Operand::Form::kColumn;
    if (is_plain && merged.type == value.type()) return;
    const Typed typed =
        common_type(context_.dialect, std::array{merged, value.operand}, Merge::kSetOperation);
    if (!typed) {
      Problem problem{.rule = typed.error().rule,
                      .span = value.span,
                      .message = typed.error().message,
                      .help = typed.error().help};
      problem.notes.push_back(
          {formatted("the earlier side's `{}` is here", column.slot.name.text()), column.slot.item});
      context_.report(std::move(problem));
    }
    merged = {.type = typed ? *typed : typed.error().type};
  }

  /// We cannot tell which of the arm's columns meets this one. The one of the same name is the likeliest.
  void merge_unplaced(Column& column, const Relation& arm, Link link) {
    const Source source{.relation = arm};
    const Name name = column.slot.name;
    if (const std::optional<std::size_t> index = find_position(context_, *arm.columns, name)) {
      add_flow(column, (*arm.columns)[*index].flow, (*arm.columns)[*index].meaning, link);
      add_step(column, arm.value_at(*index));
    } else if (const auto found = assume_column(context_, {&source, 1}, name, {}, Likelihood::kLikely)) {
      add_flow(column, found->slot.flow, found->slot.meaning, link);
    }
    const UnknownReason reason =
        arm.open().value_or(why_open(parts_).value_or(UnknownReason::kUndeclaredSource));
    column.slot.operand = {.type = column.slot.type().is_unknown() ? column.slot.type().nullable()
                                                                   : Type::unknown(reason)};
  }

  void add_by_position(const Relation& arm) {
    if (arm.is_counted() && is_counted() && arm.size() != columns_.size()) {
      report_count(arm);
      for (Column& column : columns_) column.slot.operand = {.type = failed_type()};
      return;
    }
    // With the same names in the same order, a declared order is taken at its word.
    const bool is_alike =
        arm.is_counted() && is_counted() &&
        std::ranges::equal(
            columns_, *arm.columns, {}, [](const Column& it) { return it.slot.name.lower(); },
            [](const Slot& it) { return it.name.lower(); });
    const std::size_t placed = is_alike ? columns_.size() : std::min(placed_, arm.placed);
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      if (index < placed) {
        merge(columns_[index], arm.value_at(index));
      } else {
        merge_unplaced(columns_[index], arm, kPerhapsUnchanged);
      }
    }
    if (!is_counted() && operand_->op != SetOperator::kExcept) add_unlisted(arm, false);
    if (placed < arm.size()) {
      for (const Slot& slot : *arm.columns) context_.named.push_back(slot.flow);
    }
  }

  /// The arm also fills the result's unlisted columns.
  void add_unlisted(const Relation& arm, bool is_certain) {
    for (OpenPart part : arm.parts) {
      part.pass.certain = part.pass.certain && is_certain;
      parts_.push_back(std::move(part));
    }
    if (arm.size() > 0 && !is_certain) {
      parts_.push_back(
          {.kind = OpenPart::Kind::kGuesses, .pass = {.certain = false}, .guesses = arm.columns});
    }
  }

  void report_count(const Relation& arm) {
    // If the first arm is the odd one out, every other would repeat this.
    if (std::ranges::contains(reported_counts_, arm.size())) return;
    reported_counts_.push_back(arm.size());
    const auto* const select = operand_->query->as<ast::Select>();
    const Span span = select == nullptr || select->items.empty()
                          ? operand_->keyword
                          : select->items.front().span.to(select->items.back().span);
    context_.report(rules::kColumnCount, span,
                    formatted("this side of {} has {}, but the first has {}", keyword_of(operand_->op),
                              counted(arm.size(), "column"), columns_.size()),
                    explain_count(arm));
  }

  std::string explain_count(const Relation& arm) const {
    if (arm.size() < columns_.size()) {
      const auto is_missing = [&](const Column& it) {
        return arm.columns->find(it.slot.name) == ColumnList::kEnd;
      };
      if (std::ranges::count_if(columns_, is_missing) != 1) return {};
      return formatted("it lacks `{}`", std::ranges::find_if(columns_, is_missing)->slot.name.text());
    }
    const auto is_extra = [&](const Slot& it) { return arms_.front()->find(it.name) == ColumnList::kEnd; };
    if (std::ranges::count_if(*arm.columns, is_extra) != 1) return {};
    return formatted("the first lacks `{}`", std::ranges::find_if(*arm.columns, is_extra)->name.text());
  }

  void add_by_name(const Relation& arm) {
    const ColumnMatch match = operand_->match;
    const bool was_counted = is_counted();
    std::unordered_map<Name, std::size_t> positions;
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      columns_[index].is_matched = false;
      positions.emplace(columns_[index].slot.name.lower(), index);
    }
    Name unmatched;
    for (std::size_t index = 0; index < arm.size(); ++index) {
      const Name name = (*arm.columns)[index].name;
      if (const auto position = positions.find(name.lower()); position != positions.end()) {
        merge(columns_[position->second], arm.value_at(index));
        columns_[position->second].is_matched = true;
      } else if (!was_counted) {
        const Relation earlier{.parts = parts_};
        merge_unplaced(add_column(arm, index), earlier, kUnchanged);
      } else if (match == ColumnMatch::kByName) {
        Operand& operand = add_column(arm, index).slot.operand;
        operand = {.type = operand.type.nullable()};
      } else {
        unmatched = name;
      }
    }
    for (Column& column : columns_) {
      if (column.is_matched) continue;
      column.slot.operand = {.type = column.slot.type().nullable()};
      column.is_matched = !arm.is_counted();
      if (column.is_matched) {
        merge_unplaced(column, arm, match == ColumnMatch::kByNameStrict ? kUnchanged : kPerhapsUnchanged);
      } else {
        unmatched = column.slot.name;
      }
    }
    if (match == ColumnMatch::kByNameStrict && !unmatched.empty() && operand_->match_columns.empty()) {
      context_.report(
          rules::kUnknownColumn, operand_->keyword,
          formatted("only one side of this {} has `{}`", keyword_of(operand_->op), unmatched.text()));
    }
    if (match == ColumnMatch::kByNameCommon)
      std::erase_if(columns_, [](const Column& it) { return !it.is_matched; });
    if (match == ColumnMatch::kByName || !was_counted) add_unlisted(arm, true);
    if (!operand_->match_columns.empty()) keep_only(operand_->match_columns);
    if (was_counted && is_counted() && placed_ > 0) placed_ = columns_.size();
    context_.tree[scope_.query].by_name = true;
  }

  void keep_only(ast::List<ast::Identifier> names) {
    std::vector<Column> kept;
    const Source unlisted{.relation = {.parts = parts_}};
    for (const ast::Identifier& name : names) {
      const auto column = std::ranges::find(columns_, name.name.lower(),
                                            [](const Column& it) { return it.slot.name.lower(); });
      if (column != columns_.end()) {
        kept.push_back(*column);
      } else if (const auto found = assume_column(context_, {&unlisted, 1}, context_.stored(name), name.span,
                                                  Likelihood::kUnlikely)) {
        kept.push_back({found->slot, {{found->slot.flow, kUnchanged}}});
      } else {
        report_missing_column(context_, {}, name, "on both sides");
      }
    }
    columns_ = std::move(kept);
    parts_.clear();
    placed_ = columns_.size();
  }

  Relation finish() {
    ColumnList& columns = context_.new_columns();
    columns.reserve(columns_.size());
    for (Column& column : columns_) {
      column.slot.flow = context_.flows.join(column.edges);
      column.slot.step = derive_from_arms(context_, column.slot.name, column.arms);
      if (column.slot.type().kind() == TypeKind::kNull)
        column.slot.operand = {.type = column_type(context_.dialect, column.slot.type())};
      if (compares_) scope_.add_influence(value_of(column.slot, {}), *compares_);
      columns.add(column.slot);
    }
    merge_parts(parts_);
    Relation result{.columns = &columns,
                    .parts = std::move(parts_),
                    .placed = std::min(placed_, columns.size()),
                    .query = scope_.query};
    finish_rows(context_, scope_, result);
    context_.tree[scope_.query].distinct = !operation_.rest.empty() && !operation_.rest.back().all;
    return result;
  }

  Context& context_;
  const ast::SetOperation& operation_;
  Scope scope_;
  const ast::SetOperand* operand_ = nullptr;  ///< The current one.
  std::vector<const ColumnList*> arms_;
  std::vector<Column> columns_;
  std::vector<OpenPart> parts_;
  std::size_t placed_ = 0;
  std::optional<Via> compares_;  ///< How the columns decide which rows exist, if rows are compared.
  std::vector<std::size_t> reported_counts_;
  bool is_incomparable_ = false;
};

}  // namespace

Relation bind_set_operation(Context& context, const ast::SetOperation& operation, Scope* outer) {
  return SetBinder(context, operation, outer).bind();
}

}  // namespace headwater::semantic::binder
