select
    items.order_item_id,
    items.order_id,
    items.product_id,
    orders.ordered_on,
    orders.is_sale,
    products.category,
    items.quantity,
    cast(items.quantity * items.unit_price * (1 - orders.discount_rate) as decimal(16, 2)) as revenue,
    cast(items.quantity * products.unit_cost as decimal(16, 2)) as cost
from {{ ref('stg_order_items') }} as items
inner join {{ ref('stg_orders') }} as orders on items.order_id = orders.order_id
inner join {{ ref('stg_products') }} as products on items.product_id = products.product_id
