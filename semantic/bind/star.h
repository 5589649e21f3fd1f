#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parser/ast_expr.h"
#include "semantic/bind/context.h"

namespace headwater::semantic::binder {

/// The columns that a `*` stands for.
struct Expansion {
  struct Column {
    Slot slot;
    Item item;
    const Source* source = nullptr;  ///< Null if it is not read as it is from one.
  };

  std::vector<Column> columns;
  std::vector<OpenPart> parts;
  std::size_t placed = 0;  ///< As in `Relation`.
};

/// What a bare `*` gives over these sources of `scope`.
Expansion expand_sources(Context& context, const Scope& scope, std::span<const Source> sources);
Expansion expand_star(Context& context, Scope& scope, const ast::Star& star);
/// Applies an EXCLUDE list. With `must_exist`, a name that matches no column is an error.
void exclude_columns(Context& context, const Scope& scope, Expansion& expansion, ast::List<ast::Path> names,
                     bool must_exist);
Relation relation_of(Context& context, Expansion expansion);
/// When a name can come from the parts of more than one source, none of them is certain.
void doubt_parts(std::vector<OpenPart>& parts);

/// A `*` where one value is wanted: all its columns as a row.
Value bind_star_value(Context& context, Scope& scope, const ast::Star& star);

// In picked_columns.cpp.

/// Whether this is a `*` with a pattern after it, as in DuckDB's `* like 'a%'`.
bool is_filtered_star(const ast::Expr& expr);
/// The columns that the argument of `columns(...)` picks, or a filtered star.
Expansion pick_columns(Context& context, Scope& scope, const ast::Expr& picker);
/// Keeps the columns whose names match a pattern of ILIKE.
void keep_like(Context& context, Expansion& expansion, const ast::Expr& pattern);
/// The column for this round of `scope.repetition`.
Value bind_repeated_column(Context& context, Scope& scope, const ast::Columns& columns);
/// Fills in `\0` to `\9` in the alias of `columns('pattern')`.
std::string repeated_alias(std::string_view alias, std::string_view pattern, std::string_view column);

}  // namespace headwater::semantic::binder
