-- `dbt_utils.star` over an open relation is read as `*`. The package here is a stand-in with the same names.
-- project: dbt
-- dialect: duckdb, postgres
-- file: dbt_packages/dbt_utils/dbt_project.yml
name: dbt_utils
-- file: dbt_packages/dbt_utils/macros/star.sql
{% macro star(from, except=[]) %}{{ adapter.dispatch('star', 'dbt_utils')(from, false, except) }}{% endmacro %}
{% macro default__star(from, relation_alias, except) -%}
  {{ adapter.get_columns_in_relation(from) | map(attribute='name') | reject('in', except) | join(', ') }}
{%- endmacro %}
-- file: models/raw.yml
sources:
  - name: raw
    tables: [{name: people, columns: [{name: id}, {name: email}]}]
-- file: models/safe.sql
select {{ dbt_utils.star(source('raw', 'people'), except=['email']) }} from {{ source('raw', 'people') }}
-- relation safe: status: complete; open: true; names: id
