-- file: schema.sql
create table customers (id int primary key, name text, region text);
create table orders (id int primary key, customer_id int, status text, total int, ratio double, placed date, doc json);
-- file: slips.sql
select id from orders where status = 'paid' and total > 0 and status = 'sent'
--                                                            ^^^^^^^^^^^^^^^ warning[constant-condition]: `status = 'paid'` and `status = 'sent'` is never true
union all select id from orders where status <> 'lost' or status not in ('returned')
--                                                        ^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[constant-condition]: `status <> 'lost'` or `status not in ('returned')` is always true
union all select id from orders where total > 10 and 5 >= total
--                                                   ^^^^^^^^^^ warning[constant-condition]: `total > 10` and `5 >= total` is never true
union all select id from orders where placed between '2024-02-01' and '2024-01-01'
--                                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[constant-condition]: no value lies in the range of `placed between '2024-02-01' and '2024-01-01'`
union all select id from orders where total is null and total = 1
--                                                      ^^^^^^^^^ warning[constant-condition]: `total is null` and `total = 1` is never true
union all select id from orders where 'status' = 'paid' or 'status' is null
--                                    ^^^^^^^^^^^^^^^^^ warning[constant-condition]: `'status' = 'paid'` tests only literals, and so is the same for every row
--                                                         ^^^^^^^^^^^^^^^^ warning[constant-condition]: `'status' is null` tests only literals, and so is the same for every row
union all select id from orders where status not like '%lost%' or status not like '%sent%'
-- | warning[constant-condition]: only leaves out what matches both
-- file: near_misses.sql
select id from orders where 1 = 1 and 'a' = 'a' and total >= 5 and total <= 5 and ratio > 1 and ratio < 2
union all select id from orders where (total > 0 or total <= 0) and (status <> 'lost' or status is null)
union all select id from orders where status in ('a', 'b') and status <> 'a' and id = 1 and total = 2
union all select id from orders where placed = '2024-01-01' and placed = '2024-1-1' and status > 'b' and status < 'a1'
