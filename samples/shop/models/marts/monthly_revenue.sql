with actuals as (

    select
        cast({{ dbt.date_trunc('month', 'orders.ordered_on') }} as date) as month_start,
        customers.region,
        count(*) as order_count,
        sum(orders.revenue) as revenue
    from {{ ref('orders') }} as orders
    inner join {{ ref('customers') }} as customers on orders.customer_id = customers.customer_id
    where orders.is_sale
    group by all

)

select
    month_start,
    region,
    actuals.order_count,
    targets.target_orders,
    actuals.revenue,
    targets.target_revenue,
    {{ ratio('actuals.revenue', 'targets.target_revenue', places=2) }} as share_of_target,
    sum(actuals.revenue) over (partition by region order by month_start) as running_revenue
from actuals
full join {{ ref('sales_targets') }} as targets using (month_start, region)
