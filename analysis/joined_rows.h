#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "analysis/columns.h"
#include "analysis/fixed.h"

namespace headwater::analysis {

class KeyFinder;

/// The functional dependencies among the rows that a select's FROM and WHERE give.
///
/// In doubt it assumes a dependency: a source with no known key is taken to be joined on its key, and in
/// `f(a) = b`, `a` to depend on `b`. So doubt can only silence a rule.
class JoinedRows {
 public:
  JoinedRows(const Tree& tree, KeyFinder& keys, const Query& select);

  /// False if a condition holds a name that we could not place, or the join is too wide to follow.
  bool is_understood() const { return is_understood_; }
  /// In the order of the text, without those of semi and anti joins.
  const std::vector<SourceId>& sources() const { return sources_; }

  /// Adds all the rows and columns that depend on those in `fixed`.
  Fixed close(Fixed fixed) const;
  /// The columns of `source` that a condition equates with fixed columns of other sources.
  std::vector<Name> joined_columns(SourceId source, const Fixed& fixed) const;
  /// The columns that a condition equates with this one.
  std::vector<Column> equals_of(Column column) const;
  bool is_constant(Column column) const { return std::ranges::contains(constants_, column); }
  /// Whether it still takes the whole key to find a row of the source. After a filter such as `is_current` or
  /// `kind = 'billing'`, it may take less.
  bool is_grain(SourceId source, const semantic::Key& key) const;

 private:
  struct Equality {
    std::vector<Column> left;
    std::vector<Column> right;
  };

  void add_join(const resolved::Join& join);
  void add_condition(const Expression& condition);
  bool add_equality(const Expression& condition);
  bool fixes_row(SourceId source, const Fixed& fixed) const;

  const Tree& tree_;
  KeyFinder& keys_;
  const Query& select_;
  bool is_understood_ = true;
  std::vector<SourceId> sources_;
  std::vector<Equality> equalities_;
  std::vector<Column> constants_;
  std::vector<SourceId> narrowed_;  ///< Sources of which some other condition may pick one row in each group.
};

}  // namespace headwater::analysis
