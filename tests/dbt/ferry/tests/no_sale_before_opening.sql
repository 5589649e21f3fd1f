select sales.route_code
from {{ ref('daily_sales') }} as sales
join {{ ref('routes') }} as routes using (route_code)
where sales.sold_on < routes.opened_on
