select
    id as ticket_id,
    route_code,
    deck,
    {{ tariffs.in_euros('fare_cents') }} as fare,
    sold_at
from {{ source('booking', 'tickets') }}
where sold_at >= date '{{ var("first_day") }}'
