with sold as (

    select
        product_id,
        sum(quantity) as units_sold,
        sum(revenue) as revenue,
        sum(cost) as cost
    from {{ ref('int_order_lines') }}
    where is_sale
    group by product_id

)

select
    products.product_id,
    products.product_name,
    products.category,
    coalesce(sold.units_sold, 0) as units_sold,
    coalesce(sold.revenue, 0) as revenue,
    {{ ratio('(sold.revenue - sold.cost)', 'sold.revenue') }} as margin_rate,
    rank() over (partition by products.category order by sold.revenue desc nulls last) as rank_in_category
from {{ ref('stg_products') }} as products
left join sold on products.product_id = sold.product_id
