// The pages for the findings of rendering. base/rules.h names them, for the layers that report them.

#include "lint/registry.h"

namespace headwater::lint {
namespace {

const Registration kTemplateError({
    .rule = rules::kTemplateError,
    .page = {Topic::kTemplates,
             "A template does not parse, or fails when it is rendered.",
             "The finding points at the call, and at the line of the macro that failed.",
             {R"(-- models/fees.sql
select {% if true %} 1 as fee)"},
             {R"(-- models/fees.sql
select {% if true %} 1 as fee {% endif %})"}},
});

const Registration kUnsetVariable({
    .rule = rules::kUnsetVariable,
    .page = {Topic::kTemplates,
             "A `var` or `env_var` has no value and no default.",
             "dbt would stop there. headwater checks the rest. Pass `--vars`, or set the variable. It is "
             "an error if the project sets a variable whose name differs only in letter case, in underscores "
             "or by one slip.",
             {R"(-- models/fees.sql
select {{ var('fee') }} as fee)"},
             {R"(-- models/fees.sql
select {{ var('fee', 2) }} as fee)"}},
});

const Registration kUnrenderedTemplate({
    .rule = rules::kUnrenderedTemplate,
    .page = {Topic::kTemplates,
             "A file of a plain SQL project holds Jinja that cannot be rendered.",
             "The tool that runs it may know more, such as where an `include` lies. The statements that use "
             "Jinja are not checked.",
             {"select id from {% include 'table.sql' %}"},
             {"select id from {{ table }}"}},
});

}  // namespace
}  // namespace headwater::lint
