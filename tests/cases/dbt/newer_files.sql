-- dbt 1.12 reads `vars.yml`, `.env` and `.sql.j2` files, and its variables may start with `DBT_ENGINE_`.
-- project: dbt
-- env: DBT_ENGINE_TARGET=prod
-- env: BRANCH=east
-- file: profiles.yml
shop:
  target: dev
  outputs:
    dev: {type: duckdb, schema: sandbox}
    prod: {type: duckdb, schema: live}
-- file: dbt_project.yml
name: shop
profile: shop
flags: {allow_jinja_file_extensions: true}
-- file: vars.yml
vars: {most_days: 30}
-- file: .env
# The real environment wins.
BRANCH=west
export SHELF="top ${BRANCH}"
DESK_TOKEN=hunter2
-- file: macros/limits.sql.j2
{% macro most() %}{{ var('most_days') }}{% endmacro %}
-- file: models/settings.sql.j2
select {{ most() }} as most, '{{ env_var("BRANCH") }}' as branch, '{{ env_var("SHELF") }}' as shelf, '{{ target.schema }}' as place
-- relation settings: sql: select 30 as most, 'east' as branch, 'top east' as shelf, 'live' as place
-- file: models/secret.sql
select '{{ env_var("DESK_TOKEN") }}' as token
-- relation secret: sql: select '__unknown__' as token
