-- Both states are checked, `this` has the first state's columns, and a finding common to both is given once.
-- project: dbt
-- file: seeds/events.csv
id,seen_at
1,2024-01-01
-- file: models/recent.sql
{{ config(materialized='incremental') }}
select id, seen_at as day, nothing from {{ ref('events') }}
--                         ^^^^^^^ error[unknown-column]
{% if is_incremental() %}
where seen_at > (select max(this.dya) from {{ this }} as this)
-- | error[unknown-column]: `dya`
{% endif %}
