-- Each adapter has its own words for the database and the schema.
-- project: dbt
-- dialect: bigquery, databricks
-- file: (bigquery) models/in_project.sql
{{ config(project='library', dataset='desk', alias='loans') }}
select 1 as id
-- file: (databricks) models/in_catalog.sql
{{ config(catalog='library', schema='desk', alias='loans') }}
select 1 as id
-- file: models/report.sql
select id from {{ ref('in_project' if target.type == 'bigquery' else 'in_catalog') }}
-- relation report: sql: select id from `library`.`dbt_dev_desk`.`loans`
