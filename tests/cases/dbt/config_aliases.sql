-- Each adapter has its own words for the database and the schema.
-- project: dbt
-- dialect: bigquery, databricks
-- file: (bigquery) models/loans.sql
{{ config(project='library', dataset='desk') }}
select 1 as id
-- file: (databricks) models/loans.sql
{{ config(catalog='library', schema='desk') }}
select 1 as id
-- file: models/report.sql
select id from {{ ref('loans') }}
-- relation report: sql: select id from `library`.`dbt_dev_desk`.`loans`
