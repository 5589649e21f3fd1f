with sales as (

    select
        customer_id,
        count(*) as order_count,
        min(ordered_on) as first_ordered_on,
        max(ordered_on) as last_ordered_on,
        sum(revenue) as lifetime_value
    from {{ ref('orders') }}
    where is_sale
    group by customer_id

)

select
    customers.*,
    countries.country_name,
    countries.region,
    coalesce(sales.order_count, 0) as order_count,
    sales.first_ordered_on,
    sales.last_ordered_on,
    coalesce(sales.lifetime_value, 0) as lifetime_value,
    case
        when sales.order_count is null then 'prospect'
        when max(sales.last_ordered_on) over () - sales.last_ordered_on > {{ var('churn_after_days') }} then 'churned'
        else 'active'
    end as segment
from {{ ref('stg_customers') }} as customers
left join sales using (customer_id)
left join {{ ref('countries') }} as countries on customers.country_code = countries.country_code
