// The page of a finding that render/column_macros.cpp reports.

#include "frontends/dbt/render/column_macros.h"
#include "lint/registry.h"

namespace headwater::dbt::unmatched_except {
namespace {

const lint::Registration kRegistration({
    .rule = kUnmatchedExcept,
    .page = {lint::Topic::kMetadata,
             "The `except` of a star macro names no column of the relation.",
             "The macro ignores such a name, so the column that was meant stays in. A name that only a macro "
             "writes is accepted, and so is any name for an open relation.",
             {R"(-- macros/star.sql
{% macro star(from, except=[]) %}
  {{ adapter.get_columns_in_relation(from) | map(attribute='name') | reject('in', except) | join(', ') }}
{% endmacro %})",
              R"(-- models/people.sql
select 1 as id, 'a@example.com' as email)",
              R"(-- models/shared_people.sql
select {{ star(ref('people'), except=['e_mail']) }} from {{ ref('people') }})"},
             {R"(-- models/shared_people.sql
select {{ star(ref('people'), except=['email']) }} from {{ ref('people') }})"}},
});

}  // namespace
}  // namespace headwater::dbt::unmatched_except
