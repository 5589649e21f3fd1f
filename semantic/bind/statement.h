#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "parser/ast_statement.h"
#include "semantic/bind/context.h"
#include "semantic/user_function.h"

namespace headwater::semantic::binder {

// In definition.cpp.
/// A query's result as the engine would store it. Reports the names that it would refuse.
Relation as_stored(Context& context, const Relation& relation);
/// These give the relation afterwards.
Relation bind_create_table(Context& context, const ast::CreateTable& create);
Relation bind_alter_table(Context& context, const ast::AlterTable& alter);
std::shared_ptr<const UserFunction> bind_create_function(const Context& context,
                                                         const ast::CreateFunction& create);

// In change.cpp.
struct Changes {
  Relation written;  ///< The columns that get values, named as in the target.
  Relation returned;
};

/// INSERT, UPDATE, DELETE or MERGE.
Changes bind_change(Context& context, const ast::Statement& statement, Scope* outer);
/// What INSERT ALL writes into its table number `target`, counting each table once.
Relation bind_multi_insert(Context& context, const ast::MultiInsert& insert, std::size_t target);
/// The first mention of each table of an INSERT ALL.
std::vector<ast::Path> distinct_targets(const ast::MultiInsert& insert);

}  // namespace headwater::semantic::binder
