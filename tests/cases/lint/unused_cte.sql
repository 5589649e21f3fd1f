-- project: dbt
-- file: macros/from_steps.sql
{% macro from_steps() %}with spare as (select 1 as a) select 2 as a{% endmacro %}
-- file: models/chain.sql
with first_step as (select 1 as a),
     second_step as (select a from first_step)
--   ^^^^^^^^^^^ warning[unused-cte]: `second_step`
select a from first_step
-- file: models/only_itself.sql
with recursive steps as (select 1 as a union all select a + 1 from steps where a < 3) select 1 as a
--             ^^^^^ warning[unused-cte]
-- file: models/in_subquery.sql
with wanted as (select 1 as a) select 1 as a where 1 in (select a from wanted)
-- file: models/other_branch.sql
with extra as (select 1 as a)
select 1 as a {% if var('with_extra', false) %} union all select a from extra {% endif %}
-- file: models/generated.sql
{{ from_steps() }}
