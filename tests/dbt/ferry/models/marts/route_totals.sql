{{ config(post_hook="insert into main.build_log select 'route_totals', count(route_code) from {{ this }}") }}

select
    routes.route_code,
    count(tickets.ticket_id) as tickets_sold,
    coalesce(max(tickets.fare), 0)::double / routes.miles as top_fare_per_mile
from {{ ref('routes') }} as routes
left join {{ ref('stg_tickets') }} as tickets on tickets.route_code = routes.route_code
group by routes.route_code, routes.miles
