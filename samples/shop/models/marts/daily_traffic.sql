{{ config(materialized='incremental', unique_key='day') }}

select
    cast(started_at as date) as day,
    count(*) as sessions,
    count(distinct visitor_id) as visitors,
    avg(page_views) as pages_per_session,
    count(*) filter (where reached_checkout) as checkouts
from {{ ref('int_sessions') }}
{% if is_incremental() %}
-- The last day may have been loaded before it was over.
where started_at >= (select max(day) from {{ this }})
{% endif %}
group by 1
