-- file: schema.sql
create table customers (id int primary key, name text, region text);
create table orders (id int primary key, customer_id int, status text, total int, ratio double, placed date, doc json);
-- file: slips.sql
select customer_id, last(status) as status from orders group by customer_id
--                  ^^^^^^^^^^^^ warning[unordered-pick]: `last` has no order, so it may pick another `status` on each run
union all select customer_id, first_value(status) over (partition by customer_id) from orders
--                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[unordered-pick]: `first_value` has no order, so it may pick another `status` on each run
-- file: near_misses.sql
select customer_id, last(status order by placed) as status from orders group by customer_id
union all select c.id, first(c.name) from orders o join customers c on c.id = o.customer_id group by c.id
union all select customer_id, last(status) from (select * from orders order by placed) group by customer_id
