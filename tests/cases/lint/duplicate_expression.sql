-- file: schema.sql
create table customers (id int primary key, name text, region text);
create table orders (id int primary key, customer_id int, status text, total int, ratio double, placed date, doc json);
-- file: copied.sql
select
    sum(case when status = 'paid' and total > 0 then total else 0 end) as paid_total,
    sum(case when status = 'paid' and total > 0 then total else 0 end) as sent_total,
--                                                                        ^^^^^^^^^^ warning[duplicate-expression]: `sent_total` has the very same expression as `paid_total`
    sum(case when status = 'paid' and total > 0 then total else 0 end) as revenue
--                                                                        ^^^^^^^ info[duplicate-expression]: `revenue` has the very same expression as `paid_total`
from orders
-- file: near_misses.sql
select
    total as a, total as b,
    sum(total) over (partition by customer_id, status order by placed asc) as c,
    sum(total) over (partition by customer_id, status order by placed desc) as d
from orders
