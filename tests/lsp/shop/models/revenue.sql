select
    c.country,
    sum(o.amount) as total,
    {{ to_dollars('max(o.order_id)') }} as odd
from {{ ref('orders') }} as o
join {{ ref('customers') }} as c on c.customer_id = o.customer_id
group by c.country
