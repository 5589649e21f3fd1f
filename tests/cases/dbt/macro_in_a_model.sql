-- dbt renames a macro that a model defines, so the model cannot call it by its name.
-- project: dbt
-- file: models/calls.sql
{% macro next(n) %}{{ n }} + 1{% endmacro %}
select {{ next(1) }} as two
-- | error[template-error]: `next`
-- = help: move that to a file in macros/
-- file: models/only_defines.sql
{% macro unused() %}1{% endmacro %}
select 1 as one
-- file: models/calls_renamed.sql
{% macro third() %}3{% endmacro %}
select {{ dbt_macro__third() }} as three
