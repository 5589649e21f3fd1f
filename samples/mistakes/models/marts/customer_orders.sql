select customer_id, name, amount
from {{ ref('stg_orders') }} as orders
join {{ ref('stg_customers') }} as customers on orders.customer_id = customers.customer_id
