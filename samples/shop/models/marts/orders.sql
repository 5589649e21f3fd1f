with totals as (

    select
        order_id,
        sum(quantity) as units,
        sum(revenue) as revenue,
        sum(revenue - cost) as margin
    from {{ ref('int_order_lines') }}
    group by 1

)

select
    orders.order_id,
    orders.customer_id,
    orders.status,
    orders.is_sale,
    orders.ordered_on,
    row_number() over (partition by orders.customer_id order by orders.ordered_at) as customer_order_number,
    date_diff('day', orders.ordered_at, orders.shipped_at) as days_to_ship,
    totals.units,
    totals.revenue,
    totals.margin,
    {%- for method in var('payment_methods') %}
    coalesce(payments.{{ method }}_amount, 0) as {{ method }}_amount,
    {%- endfor %}
    coalesce(payments.paid_amount, 0) as paid_amount
from {{ ref('stg_orders') }} as orders
left join totals on orders.order_id = totals.order_id
left join {{ ref('int_order_payments') }} as payments on orders.order_id = payments.order_id
