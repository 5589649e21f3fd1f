select routes.harbour, sum(totals.tickets_sold) as tickets_sold
from {{ ref('routes') }} as routes
inner join {{ ref('route_totals') }} as totals using (route_code)
group by 1
