select order_id, revenue, paid_amount
from {{ ref('orders') }}
where status = 'delivered' and paid_amount <> revenue
