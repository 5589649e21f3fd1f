-- dbt first renders each model with `execute` false, when a query has no result. The verdicts are those of `dbt parse`.
-- project: dbt
-- file: macros/first_value.sql
{% macro first_value() %}
  {% call statement('s', fetch_result=true) %}select 1{% endcall %}
  {{ return(load_result('s')['data'][0][0]) }}
{% endmacro %}
-- file: models/unguarded.sql
{% set result = run_query('select 1') %}
select {{ result.columns[0].values()[0] }} as a
--        ^^^^^^ error[template-error]: `result` is undefined
--        = help: `{% if execute %}`
-- file: models/in_a_macro.sql
select {{ first_value() }} as a
-- | error[template-error]: is undefined
-- file: models/only_looped_over.sql
{% set result = run_query('select 1') %}
select 1 as a {% for row in result %}, {{ row[0] }} as b{% endfor %} {% if result %}{{ result.rows }}{% endif %}
-- file: models/in_the_model_itself.sql
{% call statement('s', fetch_result=true) %}select 1{% endcall %}
select {{ load_result('s')['data'][0][0] }} as a
