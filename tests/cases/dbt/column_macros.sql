-- `union_relations` and `star` of any package work over open relations, and `except` must name a column.
-- project: dbt
-- dialect: duckdb, snowflake
-- file: dbt_packages/kit/dbt_project.yml
name: kit
-- file: dbt_packages/kit/macros/columns.sql
{% macro star(relation, except=[]) -%}
  {% for c in adapter.get_columns_in_relation(relation) if c.name | lower not in except -%}
    {{ c.name }}{{ ', ' if not loop.last }}
  {%- endfor %}
{%- endmacro %}
{% macro union_relations(relations, include=[], source_column_name='_dbt_source_relation') %}
  {% for r in relations %}
    select '{{ r.name }}' as {{ source_column_name }}
    {% for c in adapter.get_columns_in_relation(r) %}, {{ c.name }}{% endfor %}
    from {{ r }} {{ 'union all' if not loop.last }}
  {% endfor %}
{% endmacro %}
-- file: models/raw.yml
sources: [{name: port, tables: [{name: calls}, {name: old_calls}]}]
-- file: models/planned.sql
select 1 as quay, 'secret' as pass_code
-- file: models/all_calls.sql
select quay from ({{ kit.union_relations([ref('planned'), source('port', 'calls'), source('port', 'old_calls')]) }})
-- relation all_calls: status: complete; depends_on: calls, old_calls, planned
-- file: models/some_columns.sql
{{ kit.union_relations([ref('planned'), source('port', 'calls')], include=['quay', 'pilot'], source_column_name='origin') }}
-- (duckdb) relation some_columns: status: complete; open: false; names: origin, quay, pilot
-- (duckdb) column some_columns.pilot: lineage: calls.pilot
-- file: models/open_star.sql
select {{ kit.star(source('port', 'calls'), except=['anything']) }} from {{ source('port', 'calls') }}
-- relation open_star: status: complete; open: true
-- file: models/leaks.sql
select {{ kit.star(ref('planned'), except=['passcode']) }} from {{ ref('planned') }}
--                                          ^^^^^^^^ warning[unmatched-except]: `planned` has no column `passcode`
--                                          = help: did you mean `pass_code`?
-- file: models/safe.sql
select {{ kit.star(ref('planned'), except=['pass_code']) }} from {{ ref('planned') }}
