-- file: schema.sql
create table customers (id int primary key, name text, region text);
create table orders (id int primary key, customer_id int, status text, total int, ratio double, placed date, doc json);
-- file: slips.sql
select coalesce(total) as a, coalesce(status, status) as b, replace(status, '-', '-') as c, total - total as d
--     ^^^^^^^^^^^^^^^ warning[repeated-operand]: `coalesce` of one value replaces no null
--                                            ^^^^^^ warning[repeated-operand]: `status` stands on both sides of `coalesce`
--                                                                               ^^^ warning[repeated-operand]: `'-'` stands on both sides of `replace`
--                                                                                                  ^^^^^ warning[repeated-operand]: `total` stands on both sides of `-`
from orders o
where o.id = id and placed between placed and current_date and id between total and total
--           ^^ warning[repeated-operand]: `id` stands on both sides of `=`
--                                 ^^^^^^ warning[repeated-operand]: `placed` stands on both sides of `between`
--                                                                                  ^^^^^ warning[repeated-operand]: `total` stands on both sides of `between`
-- file: near_misses.sql
select coalesce(doc ->> 'ID', doc ->> 'id') as a, random() - random() as b, coalesce(o.total, null, null) as c
from orders o join customers c on c.id = o.id
where 1 = 1 and ratio <> ratio and total between 5 and 5
