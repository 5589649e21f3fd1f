-- Tests and analyses are checked like models. dbt only skips a test whose model is disabled or gone.
-- project: dbt
-- file: models/orders.sql
select 1 as amount
-- file: models/old.sql
{{ config(enabled=false) }} select 1 as id
-- file: tests/positive.sql
select amount, amount from {{ ref('orders') }} where amout < 0
--                                                   ^^^^^ error[unknown-column]
-- file: tests/of_disabled.sql
select wrong from {{ ref('orders') }} where 1 in (select id from {{ ref('old') }})
-- file: tests/of_nothing.sql
select id from {{ ref('gone') }}
-- | warning[unknown-ref]: there is no model `gone`
-- file: analyses/look.sql
select total from {{ ref('orders') }}
--     ^^^^^ error[unknown-column]
