select order_id
from {{ ref('stg_orders') }}
where status = 'placed' and ordered_on < 20250101
