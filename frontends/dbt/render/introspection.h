#pragma once

#include <vector>

#include "frontends/dbt/vocabulary.h"
#include "jinja/value.h"
#include "semantic/schema.h"

namespace headwater::dbt {

class Context;
class Relation;

/// `adapter`. It answers from the project what it can, and gives an unknown value for the rest.
jinja::Value adapter_value(const Context& context);
/// The methods that it answers itself.
std::vector<Name> adapter_method_names();

/// The columns of a relation during the real rendering. Never null.
semantic::SchemaPtr schema_of(Context& context, const Relation& relation);

}  // namespace headwater::dbt
