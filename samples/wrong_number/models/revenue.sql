select sum(items.price) as goods, sum(orders.shipping) as shipping
from {{ ref('orders') }} as orders
join {{ ref('items') }} as items on items.order_id = orders.order_id
