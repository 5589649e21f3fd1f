select customer_id
from {{ ref('stg_order') }}
group by customer_id
having sum(amount) > 50
