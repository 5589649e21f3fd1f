select
    id as product_id,
    sku,
    name as product_name,
    category,
    {{ cents_to_amount('price_cents') }} as list_price,
    {{ cents_to_amount('cost_cents') }} as unit_cost,
    not is_discontinued as is_on_sale
from {{ source('raw', 'products') }}
