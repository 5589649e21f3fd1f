select
    id as order_id,
    customer_id,
    status,
    method as payment_method,
    amount_cents / 100 as amount,
    order_date as ordered_on
from {{ ref('raw_orders') }}
