#pragma once

#include "lint/sql/statement.h"

namespace headwater::ast {
struct Statement;
}

namespace headwater::lint {

class KeyFinder;

/// Runs the rules that read SQL, unless the statement has syntax errors. Gives the statement's schema, with
/// its keys and tags. `own_table` may be empty.
semantic::SchemaPtr check_statement(const Statement& statement, const ast::Statement& syntax, Name own_table,
                                    bool has_syntax_errors);

// Each is in the file of its name in rules/.
void check_integer_division(const Statement& statement);
void check_join_fan_out(const Statement& statement, KeyFinder& keys);
void check_not_in_nullable(const Statement& statement);
void check_null_comparison(const Statement& statement);
void check_outer_join_undone(const Statement& statement);
void check_union_misaligned(const Statement& statement);
void check_unused_cte(const Statement& statement);

}  // namespace headwater::lint
