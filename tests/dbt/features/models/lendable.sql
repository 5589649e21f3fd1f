{{ config(materialized='ephemeral') }}
select * from {{ ref('books') }} where lendable
