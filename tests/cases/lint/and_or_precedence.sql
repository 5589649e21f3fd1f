-- file: schema.sql
create table customers (id int primary key, name text, region text);
create table orders (id int primary key, customer_id int, status text, total int, ratio double, placed date, doc json);
-- file: by_layout.sql
select id from orders
where total > 0 or status is null
--              ^^ warning[and-or-precedence]: AND binds before OR, so `placed > '2024-01-01'` does not apply where `total > 0`
  and placed > '2024-01-01'
-- file: by_subject.sql
select id from orders where total > 0 and status = 'paid' or status = 'sent'
--                                                        ^^ warning[and-or-precedence]: AND binds before OR, so `total > 0` does not apply where `status = 'sent'`
-- file: near_misses.sql
select id from orders
where (total > 0 or status is null)
  and placed > '2024-01-01'
union all select id from orders where total > 0 or (status is null
  and placed > '2024-01-01')
union all select id from orders where status = 'paid'
  or status = 'sent' and total > 0
union all select id from orders where status = 'paid' and total > 0 or status = 'sent' and total > 5
