#include "analysis/joined_rows.h"

#include <utility>

#include "analysis/expressions.h"
#include "analysis/keys.h"

namespace headwater::analysis {
namespace {

using ast::ExprKind;
using ast::JoinKind;

constexpr std::size_t kMostJoinedSources = 32;
constexpr std::size_t kMostEqualities = 128;

/// Whether a condition on one column, such as `amount > 0` or `not is_deleted`, only thins rows out.
bool is_mild(const Tree& tree, const Expression& condition) {
  switch (condition.kind) {
    case ExprKind::kIs: return condition.negated;
    case ExprKind::kUnary: return true;
    case ExprKind::kQuantified:
      return !condition.query && (condition.negated || condition.children.size() > 2);
    case ExprKind::kBetween:
    case ExprKind::kBinary:
      return std::ranges::all_of(condition.children.subspan(1), [&](ExpressionId each) {
        const ExprKind kind = tree[each].kind;
        return kind == ExprKind::kLiteral || kind == ExprKind::kCast;
      });
    default: return false;
  }
}

}  // namespace

JoinedRows::JoinedRows(const Tree& tree, KeyFinder& keys, const Query& select)
    : tree_(tree), keys_(keys), select_(select), sources_(select.sources) {
  if (sources_.size() > kMostJoinedSources) {
    is_understood_ = false;
    return;
  }
  for (const resolved::Join& join : select.joins) add_join(join);
  for (const Expression* condition : conjuncts_of(tree, select.where)) add_condition(*condition);
  if (equalities_.size() + constants_.size() > kMostEqualities) is_understood_ = false;
}

void JoinedRows::add_join(const resolved::Join& join) {
  const bool is_semi = join.kind == JoinKind::kSemi || join.kind == JoinKind::kAnti;
  if (is_semi) {
    std::erase_if(sources_, [&](SourceId source) { return std::ranges::contains(join.right, source); });
    narrowed_.insert(narrowed_.end(), join.left.begin(), join.left.end());
    return;
  }
  // These pair rows up by more than their conditions.
  if (join.kind > JoinKind::kCross || join.asof) is_understood_ = false;
  for (const Expression* condition : conjuncts_of(tree_, join.condition)) add_condition(*condition);
  for (const resolved::UsingColumn& column : join.using_columns) {
    for (const SourceId left : column.left) {
      for (const SourceId right : column.right)
        equalities_.push_back({{{left, column.name.lower()}}, {{right, column.name.lower()}}});
    }
  }
}

void JoinedRows::add_condition(const Expression& condition) {
  if (add_equality(condition)) return;
  std::vector<Column> columns;
  if (!collect_columns(tree_, select_, condition, columns)) is_understood_ = false;
  if (columns.size() == 1 && is_mild(tree_, condition)) return;
  for (const Column column : columns) narrowed_.push_back(column.source);
  // EXISTS may read any of them.
  if (columns.empty() && condition.kind != ExprKind::kLiteral && !is_comparison(condition))
    narrowed_ = select_.sources;
}

bool JoinedRows::add_equality(const Expression& condition) {
  const bool is_equality = condition.kind == ExprKind::kBinary && condition.children.size() == 2 &&
                           (condition.name == "=" || condition.name == "is not distinct from");
  if (!is_equality && compared_with_one(tree_, condition) == nullptr) return false;
  Equality equality;
  if (!collect_columns(tree_, select_, tree_.child(condition, 0), equality.left) ||
      !collect_columns(tree_, select_, tree_.child(condition, 1), equality.right)) {
    return false;
  }
  if (equality.left.empty()) std::swap(equality.left, equality.right);
  if (equality.right.empty()) {
    constants_.insert(constants_.end(), equality.left.begin(), equality.left.end());
    return true;
  }
  // An equality within one source, such as `version = latest_version`, is a filter.
  if (equality.left.front().source == equality.right.front().source) return false;
  equalities_.push_back(std::move(equality));
  return true;
}

Fixed JoinedRows::close(Fixed fixed) const {
  fixed.columns.insert(fixed.columns.end(), constants_.begin(), constants_.end());
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (const auto& [left, right] : equalities_) {
      const bool has_left = fixed.has_all(left);
      if (has_left == fixed.has_all(right)) continue;
      const std::vector<Column>& more = has_left ? right : left;
      fixed.columns.insert(fixed.columns.end(), more.begin(), more.end());
      has_grown = true;
    }
    for (const SourceId source : sources_) {
      if (std::ranges::contains(fixed.rows, source) || !fixes_row(source, fixed)) continue;
      fixed.rows.push_back(source);
      has_grown = true;
    }
  }
  return fixed;
}

bool JoinedRows::fixes_row(SourceId source, const Fixed& fixed) const {
  const Keys& keys = keys_.of_source(source);
  if (keys.empty()) return !joined_columns(source, fixed).empty();
  return std::ranges::any_of(keys, [&](const semantic::Key& key) {
    return std::ranges::all_of(key.columns, [&](Name name) { return fixed.has({source, name}); });
  });
}

std::vector<Name> JoinedRows::joined_columns(SourceId source, const Fixed& fixed) const {
  std::vector<Name> names;
  const auto add = [&](std::span<const Column> own, std::span<const Column> other) {
    if (!fixed.has_all(other)) return;
    for (const Column column : own) {
      if (column.source == source && !std::ranges::contains(names, column.name)) names.push_back(column.name);
    }
  };
  for (const auto& [left, right] : equalities_) {
    add(left, right);
    add(right, left);
  }
  return names;
}

std::vector<Column> JoinedRows::equals_of(Column column) const {
  std::vector<Column> equals;
  for (const auto& [left, right] : equalities_) {
    if (left.size() != 1 || right.size() != 1) continue;
    if (left.front() == column) equals.push_back(right.front());
    if (right.front() == column) equals.push_back(left.front());
  }
  return equals;
}

bool JoinedRows::is_grain(SourceId source, const semantic::Key& key) const {
  const auto narrows = [&](Column column) {
    return column.source == source && !std::ranges::contains(key.columns, column.name);
  };
  return key.is_grain && !std::ranges::contains(narrowed_, source) &&
         std::ranges::none_of(constants_, narrows);
}

}  // namespace headwater::analysis
