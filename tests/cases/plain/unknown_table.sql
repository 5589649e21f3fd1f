-- file: schema.sql
create table orders (id integer);
-- file: report.sql
select anything from ordres, information_schema.tables
--                   ^^^^^^ warning[unknown-table]
--                   = help: did you mean `orders`?
