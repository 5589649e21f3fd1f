with kept as (
    select * from {{ ref('stg_orders') }} where amount > {{ var('lowest_amount') }}
)
select * from kept
