-- Tables whose names are unknown read alike, but are not taken for one another.
-- dialect: bigquery
-- project: dbt
-- file: macros/naming.sql
{% macro generate_alias_name(custom_alias_name, node) %}{{ env_var('API_SECRET') }}{% endmacro %}
--                                                         ^^^^^^^^^^^^^^^^^^^^^ warning[unset-variable]: the environment variable `API_SECRET` is not set
-- file: models/a.sql
select 1 as id, 2 as size
-- file: models/b.sql
select 1 as id
-- file: models/joined.sql
select size from {{ ref('a') }} join {{ ref('b') }} using (id)
