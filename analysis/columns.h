#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "semantic/resolved/tree.h"

/// Pure passes over a resolved statement. This file follows a column from one query into the next.
namespace headwater::analysis {

using resolved::DefinitionId;
using resolved::Expression;
using resolved::ExpressionId;
using resolved::Query;
using resolved::QueryId;
using resolved::SourceId;
using resolved::Tree;

/// How many CTEs and subqueries deep a column is followed.
inline constexpr int kMaxFollowedDepth = 200;

/// A column of one item of a FROM clause.
struct Column {
  SourceId source;
  Name name;  ///< In lower case.

  friend bool operator==(Column, Column) = default;
};

/// What gives a select one of its output columns. Both are absent for a column of a PIVOT, say.
struct Output {
  ExpressionId expression;       ///< None if a `*` brought it.
  std::optional<Column> column;  ///< If it is only passed on.
};

/// In lower case.
inline Name name_of(const Tree& tree, DefinitionId definition) { return tree[definition].name.lower(); }

/// The id of the table that a source is, or empty.
Name table_of(const Tree& tree, SourceId source);
/// The query whose columns a source shows unchanged, or null.
const Query* body_of(const Tree& tree, SourceId source);

/// The column that an expression merely names, directly or by a select alias.
std::optional<Column> column_of(const Tree& tree, const Expression& value);
/// Adds the columns of `query`'s own sources that an expression reads. False if some name in it is not
/// certain to be one column.
bool collect_columns(const Tree& tree, const Query& query, const Expression& value,
                     std::vector<Column>& columns);

/// The position of the first output column with that name, which is in lower case.
std::optional<std::size_t> position_in(const Tree& tree, const Query& query, Name column);
Output output_of(const Tree& tree, const Query& select, std::size_t position);
/// Adds the columns that some output columns of `select` read. False if that is not certain, or a window lies
/// between, which may already divide a value among the rows that repeat it.
bool follow_outputs(const Tree& tree, const Query& select, std::span<const Column> outputs,
                    std::vector<Column>& columns);

/// Whether it is a select that gives a row for each that its FROM and WHERE do.
bool keeps_every_row(const Query& query);

}  // namespace headwater::analysis
