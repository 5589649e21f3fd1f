#pragma once

#include "frontends/dbt/vocabulary.h"
#include "jinja/macro_file.h"
#include "jinja/value.h"

namespace headwater::dbt {

inline constexpr Rule kUnmatchedExcept{"unmatched-except", Severity::kWarning};

/// The well-known macros that list a relation's columns, `star` and `union_relations`, can only give a hole
/// for an open relation. For such a macro this gives one that writes a `*` there instead, and that checks the
/// names in `except`. They are known by their names and parameters, in any package. Undefined for any other
/// macro.
jinja::Value as_column_macro(const jinja::Macro& macro);

}  // namespace headwater::dbt
