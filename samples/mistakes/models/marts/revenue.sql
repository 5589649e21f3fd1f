select
    ordered_on,
    {%- for method in ['card', 'voucher'] %}
    sum(amount) filter (where payment_method = '{{ method }}') as {{ method }}_revenue,
    {%- endfor %}
    sum(amuont) as revenue
from {{ ref('stg_orders') }}
group by ordered_on
