-- `refuses-untyped`: Trino cannot make a table or a view from a column that is a bare NULL.
-- project: dbt
-- dialect: trino, snowflake
-- file: models/bare.sql
with fees as (select 1 as id, null as fee)
--                                    ^^^ (trino) error[type-mismatch]: cannot store `fee`
select * from fees
-- file: models/reader.sql
select fee from {{ ref('bare') }}
-- file: models/typed.sql
select cast(null as double) as fee, null as tax union all select 1.5, 2
-- file: models/inlined.sql
{{ config(materialized='ephemeral') }}
select null as fee
