-- Keys from GROUP BY, DISTINCT, `row_number()` and tests, carried across models.
-- project: dbt
-- file: dbt_packages/dbt_utils/dbt_project.yml
name: dbt_utils
-- file: dbt_packages/dbt_utils/macros/tests.sql
{% test unique_combination_of_columns(model, combination_of_columns) %}
select count(*) as n from {{ model }} group by {{ combination_of_columns | join(', ') }} having count(*) > 1
{% endtest %}
-- file: models/sources.yml
sources:
  - name: raw
    tables:
      - name: orders
      - name: events
      - name: payments
        columns: [{name: id, data_tests: [unique]}]
      - name: stock
        data_tests: [{dbt_utils.unique_combination_of_columns: {combination_of_columns: [order_id, day]}}]
-- file: models/orders.sql
select id as order_id, fee from {{ source('raw', 'orders') }}
-- file: models/payments.sql
with source as (select * from {{ source('raw', 'payments') }})
select cast(id as bigint) as payment_id, order_id from source
-- file: models/daily.sql
select order_id, day, count(*) as events from {{ source('raw', 'events') }} group by all
-- file: models/numbered.sql
select order_id, day, row_number() over (partition by order_id order by day) as n from {{ ref('daily') }}
-- file: models/latest.sql
select * from {{ ref('daily') }} qualify row_number() over (partition by order_id order by day) = 1
-- file: models/by_test.sql
select sum(o.fee) as a from {{ ref('orders') }} o join {{ ref('payments') }} p using (order_id)
--     ^^^^^^^^^^ warning[join-fan-out]
-- file: models/by_combination.sql
select sum(o.fee) as a from {{ ref('orders') }} o join {{ source('raw', 'stock') }} s on s.order_id = o.order_id
--     ^^^^^^^^^^ warning[join-fan-out]
-- file: models/by_group.sql
select sum(fee) as a from {{ ref('orders') }} join {{ ref('daily') }} using (order_id)
--     ^^^^^^^^ warning[join-fan-out]
-- file: models/by_distinct.sql
with days as (select distinct order_id, day from {{ source('raw', 'events') }})
select sum(fee) as a from {{ ref('orders') }} join days using (order_id)
--     ^^^^^^^^ warning[join-fan-out]
-- file: models/by_number.sql
select sum(fee) as a from {{ ref('orders') }} join {{ ref('numbered') }} using (order_id)
--     ^^^^^^^^ warning[join-fan-out]
-- file: models/first_only.sql
with firsts as (select * from {{ ref('numbered') }} where n = 1)
select sum(fee) as a from {{ ref('orders') }} join firsts using (order_id)
-- file: models/latest_only.sql
select sum(fee) as a from {{ ref('orders') }} join {{ ref('latest') }} using (order_id)
-- file: models/regrouped.sql
with totals as (select order_id, sum(events) as events from {{ ref('daily') }} group by 1)
select sum(fee) as a from {{ ref('orders') }} join totals using (order_id)
-- file: models/decided_by_key.sql
with pairs as (select distinct payment_id, order_id from {{ ref('payments') }})
select sum(o.fee) as a from {{ ref('orders') }} o join pairs on pairs.payment_id = o.order_id
