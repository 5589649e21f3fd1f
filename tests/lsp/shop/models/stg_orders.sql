select
    id as order_id,
    customer_id,
    cents * 1 as amount,
    address
from {{ source('raw', 'orders') }}
