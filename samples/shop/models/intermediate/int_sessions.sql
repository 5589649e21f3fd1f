{#- A session ends after this many minutes without a page view. -#}
{%- set idle_minutes = 30 -%}

with gaps as (

    select
        *,
        lag(viewed_at) over (partition by visitor_id order by viewed_at) as previous_viewed_at
    from {{ ref('stg_page_views') }}

),

numbered as (

    select
        *,
        count(*) filter (
            where previous_viewed_at is null or viewed_at > previous_viewed_at + interval {{ idle_minutes }} minute
        ) over (partition by visitor_id order by viewed_at) as session_number
    from gaps

)

select
    {{ hashed_key(['visitor_id', 'session_number']) }} as session_id,
    visitor_id,
    max(customer_id) as customer_id,
    min(viewed_at) as started_at,
    arg_min(referrer_host, viewed_at) as referrer_host,
    count(*) as page_views,
    bool_or(section = 'checkout') as reached_checkout
from numbered
group by visitor_id, session_number
