-- dialect: postgres
-- file: schema.sql
create table sales.orders (order_id integer);
set search_path to support;
create table orders (ticket_id integer);
-- file: report.sql
set search_path to support, sales;
select ticket_id, order_id from orders;
--                ^^^^^^^^ error[unknown-column]
