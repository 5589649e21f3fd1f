{{ config(materialized='ephemeral') }}
with priced as (select * from {{ ref('lendable') }}) select * from priced where price < 10
