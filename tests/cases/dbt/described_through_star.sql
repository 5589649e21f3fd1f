-- A column that only a source's YAML lists stays in doubt in every model that a `*` carries it to.
-- project: dbt
-- dialect: snowflake
-- file: models/sources.yml
sources: [{name: web, tables: [{name: events, columns: [{name: visit}]}]}]
-- file: models/base.sql
select * from {{ source('web', 'events') }}
-- file: models/counted.sql
select *, 1 as visit from {{ ref('base') }}
--             ^^^^^ warning[duplicate-column]
