#pragma once

#include <span>
#include <vector>

#include "analysis/columns.h"
#include "analysis/fixed.h"

namespace headwater::analysis {

class KeyProver;

/// The functional dependencies that are certain among the rows of a select's FROM and WHERE. `JoinedRows` has
/// the likely ones too.
class Dependencies {
 public:
  Dependencies(const Tree& tree, KeyProver& keys, const Query& select);

  /// Adds all that depends on `fixed`, whose columns are taken not to be null.
  Fixed close(Fixed fixed) const;
  /// The sources of which each row is in at most one joined row, and that no outer join fills with nulls.
  std::vector<SourceId> unrepeated_sources() const;
  bool is_constant(Column column) const;
  /// The columns that have the value of this one in every row.
  std::vector<Column> equals_of(Column column) const;

 private:
  /// The column equals an expression of others, which are none for a constant.
  struct Equation {
    Column column;
    std::vector<Column> from;
    bool is_plain = false;  ///< The expression is just a column.
  };
  /// A left join's condition only holds for the rows that found a match.
  struct OptionalSource {
    SourceId source;
    std::vector<Column>
        matched;  ///< Its columns that the condition equates with something of the other sources.
    std::vector<Column> needs;  ///< All the columns of the others that the condition reads.
  };

  bool add_join(const resolved::Join& join);
  void add_equations(ExpressionId condition, std::vector<Equation>& equations) const;
  bool fixes_row(SourceId source, const Fixed& fixed) const;

  const Tree& tree_;
  KeyProver& keys_;
  const Query& select_;
  std::vector<SourceId> sources_;  ///< Empty if the joins cannot be followed.
  std::vector<Equation> equations_;
  std::vector<OptionalSource> optional_;
};

/// Adds the columns of `select`'s sources that alone decide a value. False if something else may, such as the
/// other rows or chance.
bool collect_inputs(const Tree& tree, const Query& select, const Expression& value,
                    std::vector<Column>& columns);

}  // namespace headwater::analysis
