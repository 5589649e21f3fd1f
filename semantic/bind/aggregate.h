#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "parser/ast_expr.h"
#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

/// As messages name it, such as "GROUP BY".
std::string_view clause_name(Clause clause);

// These add an aggregate or a window function to the scope's tally. If it cannot stand there, they report
// that and give false. With `by_alias`, `name` is the alias of a select item that holds such a call.
bool admit_aggregate(Context& context, Scope& scope, Span span, Name name, bool by_alias = false);
bool admit_window(Context& context, Scope& scope, Span span, Name name, bool by_alias = false);

/// The parts of a window, with those that it inherits from named windows.
struct WindowKeys {
  std::vector<Value> bounds;
  std::vector<Value> partition;
  std::vector<Value> order;
  const ast::Window* framed = nullptr;  ///< The one that gives the frame.
  Fingerprint frame = 0;                ///< Zero if it has none.
  bool is_whole = true;                 ///< False if we may not have seen all of it.
};

WindowKeys bind_window(Context& context, Scope& scope, const ast::Window& window);
/// The key, with its direction in its meaning.
Value bind_sort_key(Context& context, Scope& scope, const ast::OrderItem& item);
Fingerprint direction_of(const ast::OrderItem& item);
/// For a whole key of GROUP BY or ORDER BY.
void check_literal_key(Context& context, const ast::Expr& key, Clause clause);

// In grouping.cpp.

void bind_group_by(Context& context, Scope& scope, const Relation& result);
void add_key(Scope& scope, const Item& key);
/// Reports the columns that are neither grouped nor aggregated. Gives whether the select is grouped.
bool check_grouping(Context& context, const Scope& scope);
/// The reads from `first_read` on that lie within no expression whose identity is among `allowed`.
std::vector<const Grouping::Read*> uncovered_reads(const Grouping& grouping, std::size_t first_read,
                                                   std::size_t first_cover,
                                                   const std::unordered_set<Fingerprint>& allowed);
/// The select item that a key such as `2` stands for. Gives nothing if it is no number.
std::optional<Value> read_ordinal(Context& context, Scope& scope, const Relation& result,
                                  const ast::Expr& key);

}  // namespace headwater::semantic::binder
