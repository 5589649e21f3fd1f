-- How each column bears on the result.
-- dialect: duckdb, postgres, trino, bigquery, databricks, redshift
-- file: schema.sql
create table orders (id int, customer int, status int, total int, placed date);
create table customers (id int, region int);
-- file: totals.sql
select c.region, sum(case when o.status = 1 then o.total end) as paid
from orders o join customers c on c.id = o.customer
where o.placed > date '2024-01-01'
group by c.region
-- column totals.paid: via: orders.status conditional, orders.total aggregation
-- relation totals: influences: customers.id join, customers.region group_by, orders.customer join, orders.placed filter
-- file: previous.sql
select lag(total) over (partition by customer order by placed) as earlier from orders
-- column previous.earlier: via: orders.customer window, orders.placed window, orders.total transformation
-- file: uncertain.sql
select amount from one join other on one.id = other.id
--                 ^^^ warning[unknown-table]
--                          ^^^^^ warning[unknown-table]
-- column uncertain.amount: lineage: one.amount?, other.amount?
