-- project: dbt
-- file: models/schema.yml
sources:
  - name: raw
    tables:
      - name: orders
        columns: [{name: id, data_tests: [unique]}, {name: customer_id}, {name: month}, {name: currency}, {name: total}]
      - name: customers
        columns: [{name: id, data_tests: [unique]}, {name: name}]
models:
  - {name: promised, columns: [{name: id, data_tests: [unique]}]}
  - {name: described, columns: [{name: id, data_tests: [unique]}]}
-- file: snapshots/history.sql
{% snapshot history %}
{{ config(unique_key='id', strategy='check', check_cols='all') }}
select id, name from {{ source('raw', 'customers') }}
{% endsnapshot %}
-- file: models/monthly.sql
select customer_id, month, sum(total) as total from {{ source('raw', 'orders') }} group by 1, 2
-- file: models/forgotten_period.sql
select o.id, m.total from {{ source('raw', 'orders') }} o join {{ ref('monthly') }} m on m.customer_id = o.customer_id
--                                                                ^^^^^^^^^^^^^^^^^^^ warning[partial-key-join]: `monthly` has a row for each `customer_id` and `month`, but is joined without `month`, so rows may repeat
-- file: models/promised.sql
with joined as (
    select c.id, m.total from {{ source('raw', 'customers') }} c left join {{ ref('monthly') }} m on m.customer_id = c.id
--                                                                            ^^^^^^^^^^^^^^^^^^^ warning[partial-key-join]: `monthly` has a row for each `customer_id` and `month`, but is joined without `month`, so rows may repeat, and break the model's key `id`
)
select * from joined
-- file: models/all_versions.sql
select o.id, h.name from {{ source('raw', 'orders') }} o join {{ ref('history') }} h on h.id = o.customer_id
--                                                               ^^^^^^^^^^^^^^^^^^^ warning[partial-key-join]: `history` keeps earlier versions, and the join does not test `dbt_valid_to`, so rows may repeat
-- file: models/current_version.sql
select o.id, h.name from {{ source('raw', 'orders') }} o join {{ ref('history') }} h on h.id = o.customer_id and h.dbt_valid_to is null
-- file: models/one_to_many.sql
select c.id, m.month, m.total from {{ source('raw', 'customers') }} c join {{ ref('monthly') }} m on m.customer_id = c.id
-- file: models/cohorts.sql
select o.month as first_month, m.month from {{ source('raw', 'orders') }} o join {{ ref('monthly') }} m on m.customer_id = o.customer_id
-- file: models/described.sql
with names as (select distinct customer_id, currency from {{ source('raw', 'orders') }})
select c.id, n.currency from {{ source('raw', 'customers') }} c join names n on n.customer_id = c.id
