-- A finding that only one state of an incremental model has says which.
-- project: dbt
-- file: models/trips.sql
select 1 as trip_id, date '2024-01-01' as sailed_on
-- file: models/log.sql
{{ config(materialized='incremental') }}
select trip_id from {{ ref('trips') }}
{% if is_incremental() %}
where saled_on > current_date
-- | error[unknown-column]
-- = help: did you mean `sailed_on`? (found on incremental runs)
{% else %}
where tonnage > 0
-- | error[unknown-column]
-- = help: found on the first run
{% endif %}
-- file: models/newer.sql
{{ config(materialized='incremental') }}
select trip_id from {{ ref('trips') }}
{% if is_incremental() %}
where sailed_on > (select max(sailed_on) from {{ this }})
--                        ^^^^^^^^^^^^^^ error[misplaced-aggregate]: reads only columns of the outer query
{% endif %}
