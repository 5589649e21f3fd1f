select ordered_on, status, count(*) as orders
from {{ ref('stg_orders') }}
group by ordered_on
