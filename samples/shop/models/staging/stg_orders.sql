with source as (

    select * from {{ source('raw', 'orders') }}

)

select
    id as order_id,
    customer_id,
    status,
    status not in ('cancelled', 'returned') as is_sale,
    coalesce(discount_rate, 0) as discount_rate,
    ordered_at,
    cast(ordered_at as date) as ordered_on,
    shipped_at
from source
