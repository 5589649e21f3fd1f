{{ config(materialized='incremental', unique_key=['route_code', 'sold_on'], on_schema_change='fail') }}

with tickets as (
    select * from {{ ref('stg_tickets') }}
    {% if is_incremental() %}
    where sold_at >= (select max(sold_on) from {{ this }})
    {% endif %}
)

select
    route_code,
    cast(sold_at as date) as sold_on,
    {% for deck in var('decks') %}
    {{ count_on_deck(deck) }} as {{ deck }}_tickets,
    {% endfor %}
    sum(fare) as takings
from tickets
group by route_code, sold_on
