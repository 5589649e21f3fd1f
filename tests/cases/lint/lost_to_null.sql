-- file: schema.sql
create table customers (id int primary key, name text, region text);
create table orders (id int primary key, customer_id int, status text, total int, ratio double, placed date, doc json);
-- file: first_row.sql
with steps as (select id, status, lag(status) over (order by id) as before from orders)
select id from steps where before <> status
--                         ^^^^^^^^^^^^^^^^ warning[lost-to-null]: `before <> status` drops the first row of each partition, whose `lag` is null
-- file: total.sql
with counts as (select customer_id, count(*) as n from orders group by customer_id)
select c.id + k.n as n from customers c left join counts k on k.customer_id = c.id
--            ^^^ warning[lost-to-null]: where `counts` has no match, `k.n` makes the whole sum null
-- file: near_misses.sql
with steps as (select id, status, lag(status) over (order by id) as before, lag(status, 1, '') over (order by id) as filled from orders),
counts as (select customer_id, count(*) as n from orders group by customer_id)
select id from steps where before <> status or before is null
union all select id from steps where filled <> status
union all select c.id + coalesce(k.n, 0) from customers c left join counts k on k.customer_id = c.id
union all select c.id + k.n from customers c join counts k on k.customer_id = c.id
