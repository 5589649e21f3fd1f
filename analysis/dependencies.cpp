#include "analysis/dependencies.h"

#include <algorithm>

#include "analysis/expressions.h"
#include "analysis/proven_keys.h"
#include "semantic/catalog/function.h"

namespace headwater::analysis {
namespace {

using ast::ExprKind;
using ast::JoinKind;

constexpr std::size_t kMostSources = 32;
constexpr std::size_t kMostEquations = 256;

/// Its keys then hold only among the rows that it gives for one row of the others.
bool is_lateral(const Tree& tree, const resolved::Source& source) {
  if (!source.query ||
      (source.definition && tree[source.definition].kind == resolved::Definition::Kind::kCte))
    return false;
  return std::ranges::any_of(tree.expressions, [&](const Expression& value) {
    return value.source && tree[value.source].owner == source.owner && source.span.contains(value.span);
  });
}

/// The engine converts one side to compare them, and so several texts may equal one number.
bool is_converted(semantic::Type type, semantic::Type other) {
  return type.kind() == semantic::TypeKind::kText && other.is_known() &&
         other.kind() != semantic::TypeKind::kText;
}

}  // namespace

bool collect_inputs(const Tree& tree, const Query& select, const Expression& value,
                    std::vector<Column>& columns) {
  const auto is_unsteady = [&](const Expression& part) {
    const bool is_call = part.kind == ExprKind::kCall;
    return part.aggregate || part.windowed || part.query || part.kind == ExprKind::kStar ||
           (is_call && (part.function == nullptr || is_volatile(*part.function)));
  };
  return !holds(tree, value, is_unsteady) && collect_columns(tree, select, value, columns);
}

Dependencies::Dependencies(const Tree& tree, KeyProver& keys, const Query& select)
    : tree_(tree), keys_(keys), select_(select), sources_(select.sources) {
  const auto is_tied = [&](SourceId source) {
    return source != select.sources.front() && is_lateral(tree, tree[source]);
  };
  const bool is_followed =
      sources_.size() <= kMostSources && std::ranges::none_of(sources_, is_tied) &&
      std::ranges::all_of(select.joins, [&](const resolved::Join& join) { return add_join(join); });
  add_equations(select.where, equations_);
  if (!is_followed || equations_.size() > kMostEquations) {
    sources_.clear();
    equations_.clear();
  }
}

bool Dependencies::add_join(const resolved::Join& join) {
  if (join.kind == JoinKind::kSemi || join.kind == JoinKind::kAnti) {
    std::erase_if(sources_, [&](SourceId source) { return std::ranges::contains(join.right, source); });
    return true;
  }
  std::vector<Equation> equations;
  add_equations(join.condition, equations);
  OptionalSource optional;
  for (const resolved::UsingColumn& merged : join.using_columns) {
    // After earlier joins by the same name, its value is that of the first source.
    if (merged.left.empty() || merged.right.size() != 1 ||
        (merged.left.size() > 1 && tree_[merged.left.front()].open))
      return false;
    const Column left{merged.left.front(), merged.name.lower()};
    const Column right{merged.right.front(), merged.name.lower()};
    equations.insert(equations.end(), {{left, {right}, true}, {right, {left}, true}});
    optional.needs.push_back(left);
  }
  if (join.kind == JoinKind::kInner || join.kind == JoinKind::kCross) {
    std::ranges::move(equations, std::back_inserter(equations_));
    return true;
  }
  if (join.kind != JoinKind::kLeft || join.right.size() != 1) return false;
  if (join.condition && !collect_inputs(tree_, select_, tree_[join.condition], optional.needs)) return false;
  optional.source = join.right.front();
  std::erase_if(optional.needs, [&](Column column) { return column.source == optional.source; });
  for (const Equation& equation : equations) {
    if (equation.column.source == optional.source &&
        !std::ranges::contains(equation.from, optional.source, &Column::source))
      optional.matched.push_back(equation.column);
  }
  optional_.push_back(std::move(optional));
  return true;
}

void Dependencies::add_equations(ExpressionId condition, std::vector<Equation>& equations) const {
  for (const Expression* part : conjuncts_of(tree_, condition)) {
    if (!is_comparison(*part) || part->name != "=") continue;
    for (const std::size_t side : {0U, 1U}) {
      const Expression& named = tree_.child(*part, side);
      const Expression& value = tree_.child(*part, 1 - side);
      const std::optional<Column> column = column_of(tree_, named);
      std::vector<Column> from;
      if (column && !is_converted(named.type, value.type) && collect_inputs(tree_, select_, value, from))
        equations.push_back({*column, std::move(from), column_of(tree_, value).has_value()});
    }
  }
}

Fixed Dependencies::close(Fixed fixed) const {
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (const Equation& equation : equations_) {
      if (fixed.has(equation.column) || !fixed.has_all(equation.from)) continue;
      fixed.columns.push_back(equation.column);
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

bool Dependencies::fixes_row(SourceId source, const Fixed& fixed) const {
  const auto optional = std::ranges::find(optional_, source, &OptionalSource::source);
  const bool is_optional = optional != optional_.end();
  const bool is_looked_up = is_optional && fixed.has_all(optional->needs);
  return std::ranges::any_of(keys_.of_source(source), [&](const semantic::ProvenKey& key) {
    // A fixed column is not null, and so tells that there was a match.
    if (key.empty()) return !is_optional || is_looked_up;
    return std::ranges::all_of(key, [&](Name name) {
      const Column column{source, name};
      return fixed.has(column) || (is_looked_up && std::ranges::contains(optional->matched, column));
    });
  });
}

std::vector<SourceId> Dependencies::unrepeated_sources() const {
  std::vector<SourceId> found = sources_;
  std::erase_if(found, [&](SourceId source) {
    return keys_.of_source(source).empty() ||
           std::ranges::contains(optional_, source, &OptionalSource::source) ||
           close({.rows = {source}}).rows.size() < sources_.size();
  });
  return found;
}

bool Dependencies::is_constant(Column column) const {
  return std::ranges::any_of(
      equations_, [&](const Equation& each) { return each.column == column && each.from.empty(); });
}

std::vector<Column> Dependencies::equals_of(Column column) const {
  std::vector<Column> equals;
  for (const Equation& equation : equations_) {
    if (equation.is_plain && equation.column == column && !equation.from.empty())
      equals.push_back(equation.from.front());
  }
  return equals;
}

}  // namespace headwater::analysis
