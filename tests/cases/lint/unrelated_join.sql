-- dialect: databricks
-- file: schema.sql
create table customers (id int primary key, name string, region string);
create table orders (id int primary key, customer_id int, status string, total int, ratio double, placed date);
-- file: no_condition.sql
select o.id from orders o left join customers c
--                        ^^^^^^^^^ warning[unrelated-join]: this join has no condition, so every row meets every row of `customers`
-- file: copied.sql
select o.id from orders o join customers c on c.id = o.customer_id left join customers d on c.id = o.total
--                                                                                          ^^^^^^^^^^^^^^ warning[unrelated-join]: this condition reads nothing of `d`, so a row meets all of its rows or none
-- file: near_misses.sql
with latest as (select max(placed) as placed from orders)
select o.id from orders o left join latest l left join customers c on true left join customers d on o.status = 'paid'
