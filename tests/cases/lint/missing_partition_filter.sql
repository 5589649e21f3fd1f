-- BigQuery refuses to read all of a table that requires a filter on its partitions.
-- project: dbt
-- dialect: bigquery
-- file: dbt_project.yml
name: shop
models: {shop: {+materialized: table}}
-- file: models/trips.sql
{{ config(partition_by={'field': 'day', 'data_type': 'date'}, require_partition_filter=true) }}
select current_date as day, 1 as miles
-- file: models/scan.sql
select day, sum(miles) as miles from {{ ref('trips') }} where miles > 0 group by day
--                                      ^^^^^^^^^^^^ error[missing-partition-filter]: a filter on `day`
-- file: models/latest.sql
{{ config(materialized='incremental', partition_by={'field': 'day'}, require_partition_filter=true) }}
select day, miles from {{ ref('trips') }} where day > '2024-01-01'
{% if is_incremental() %} and day > (select max(day) from {{ this }}) {% endif %}
-- | error[missing-partition-filter]: `latest`
-- file: models/filtered_later.sql
with renamed as (select day as sailed_on, miles from {{ ref('trips') }})
select miles from renamed where sailed_on = current_date
-- file: models/a_view.sql
{{ config(materialized='view') }}
select * from {{ ref('trips') }}
-- file: models/no_rows.sql
select * from {{ ref('trips') }} limit 0
-- file: models/unrestricted.sql
select * from {{ ref('filtered_later') }}
