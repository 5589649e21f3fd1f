-- Keys from DDL, and the joins that do and do not cover them.
-- dialect: duckdb, postgres, snowflake
-- file: schema.sql
create table orders (id int primary key, customer_id int, shipping int);
create table items (order_id int, line int, product_id int, price int, primary key (order_id, line));
create table payments (id int primary key, order_id int, amount int, is_last boolean);
create table invoices (id int primary key, order_id int unique);
create table products (id int primary key, cost int);
create table notes (order_id int, note text);
-- file: part_of_key.sql
select sum(o.shipping) as a, avg(o.shipping) as b, sum(i.price) as c
--     ^^^^^^^^^^^^^^^ warning[join-fan-out]: counts a row of `orders` once for each match in `items`
--     = help: aggregate `items` by `order_id` before the join
--     = related: part_of_key.sql:2:20
from orders o join items i on i.order_id = o.id
-- file: comma.sql
select count(o.id) as a from orders o, payments p where p.order_id = o.id and p.amount > 0
--     ^^^^^^^^^^^ warning[join-fan-out]
-- file: two_children.sql
select sum(p.amount) as a from items i left join payments p using (order_id)
--     ^^^^^^^^^^^^^ warning[join-fan-out]: in `items`
-- file: in_cte.sql
with joined as (select o.*, i.price from orders o join items i on i.order_id = o.id)
select customer_id, sum(shipping) as a, sum(price) as b from joined group by customer_id
--                  ^^^^^^^^^^^^^ warning[join-fan-out]
-- file: key_left_out.sql
with paid as (select order_id, amount from payments)
select sum(o.shipping) as a from orders o join paid on paid.order_id = o.id
--     ^^^^^^^^^^^^^^^ warning[join-fan-out]: in `paid`
-- file: covered.sql
select sum(o.shipping) as a from orders o join invoices v on v.order_id = o.id
-- file: covered_by_constant.sql
select sum(o.shipping) as a from orders o join items i on i.order_id = o.id and i.line = 1
-- file: covered_by_group.sql
select i.line, sum(o.shipping) as a from orders o join items i on i.order_id = o.id group by i.line
-- file: no_known_key.sql
select sum(o.shipping) as a from orders o join notes n on n.order_id = o.id
-- file: may_pick_one.sql
select sum(o.shipping) as a from orders o join payments p on p.order_id = o.id where p.is_last
-- file: lookup.sql
select sum(p.cost) as a from items i join products p on p.id = i.product_id
-- file: harmless.sql
select count(distinct o.id) as a, max(o.shipping) as b, count(*) as c, sum(o.shipping * i.price) as d
from orders o join items i on i.order_id = o.id
-- file: semi.sql
select sum(o.shipping) as a from orders o where exists (select 1 from items i where i.order_id = o.id)
-- file: picked_later.sql
with joined as (select o.shipping, i.line from orders o join items i on i.order_id = o.id)
select sum(shipping) as a from joined where line = 1
-- file: second_key.sql
create table blocks (height int primary key, mined timestamp);
create table swaps (mined timestamp, fee int);
select sum(s.fee) as a from swaps s join blocks b on b.mined = s.mined
-- file: carried_along.sql
with flags as (select distinct order_id, amount > 0 as is_paid from payments)
select sum(o.shipping) as a from orders o join flags f on f.order_id = o.id
