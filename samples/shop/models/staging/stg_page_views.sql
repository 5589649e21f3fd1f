select
    id as page_view_id,
    visitor_id,
    customer_id,
    url,
    coalesce(nullif(split_part(url, '/', 2), ''), 'home') as section,
    regexp_extract(referrer, '^https?://([^/]+)', 1) as referrer_host,
    viewed_at
from {{ source('raw', 'page_views') }}
