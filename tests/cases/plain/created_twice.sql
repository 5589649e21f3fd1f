-- Either definition may be the one in force, so only what they share is relied on.
-- file: first.sql
create table orders (id integer, amount integer, old integer);
-- file: second.sql
create table orders (id integer, amount varchar, new integer);
-- file: report.sql
select id, amount, old, new from orders
-- relation report: columns: id INTEGER | amount unknown | old unknown | new unknown
