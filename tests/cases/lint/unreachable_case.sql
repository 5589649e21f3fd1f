-- file: schema.sql
create table customers (id int primary key, name text, region text);
create table orders (id int primary key, customer_id int, status text, total int, ratio double, placed date, doc json);
-- file: slips.sql
select
    case when total > 10 then 1 when total > 100 then 2 end as a,
--                                   ^^^^^^^^^^^ warning[unreachable-case]: the arm for `total > 100` is never reached
    case status when 'paid' then 1 when 'paid' then 2 end as b,
--                                      ^^^^^^ warning[unreachable-case]: the arm for `'paid'` is never reached
    case when status in ('a', 'b') then 1 when status = 'b' and total > 0 then 2 end as c,
--                                             ^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[unreachable-case]: the arm for `status = 'b' and total > 0` is never reached
    case when status like '%paid%' then 1 when status like 'unpaid%' then 2 end as d
--                                             ^^^^^^^^^^^^^^^^^^^^^ warning[unreachable-case]: the arm for `status like 'unpaid%'` is never reached
from orders
-- file: near_misses.sql
select
    case when total > 100 then 1 when total >= 100 then 2 end as a,
    case status when 'paid' then 1 when 'Paid' then 2 when 'paid' then 1 end as b,
    case when status = 'b' and total > 0 then 1 when status = 'b' then 2 end as c,
    case when status <> 'a' then 1 when status is null then 2 end as d,
    case when random() < 0.5 then 1 when random() < 0.5 then 2 end as e
from orders
