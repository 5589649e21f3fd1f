#pragma once

#include "semantic/bind/context.h"
#include "semantic/bind/lookup.h"

namespace headwater::semantic::binder {

// These keep count of the names that could be checked, and of those that had to be taken on trust.

/// `value` is what the name, whose last part is `name`, was found to be.
void note_column_read(Context& context, const NameTarget& target, const ast::Identifier& name,
                      const Value& value);
/// The same for a field of `base`.
void note_field_read(Context& context, const Value& base, const ast::Identifier& field);
/// Gives the statement its `verified_reads` and `unverified_reads`.
void list_column_reads(Context& context, BoundStatement& bound);

}  // namespace headwater::semantic::binder
