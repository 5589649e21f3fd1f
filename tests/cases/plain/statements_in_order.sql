-- A statement sees what those before it in its file did. Other files see the end result.
-- dialect: postgres
-- file: build.sql
create table orders (id integer, cents integer);
create temporary table paid as select id, cents from orders;
alter table orders rename column cents to amount;
insert into orders (id, amount) select id, cents / 100 from paid;
-- file: more.sql
alter table orders add column note text;
-- file: report.sql
select amount, note, cents from orders, paid
--                                      ^^^^ warning[unknown-table]
-- relation orders: kind: model; columns: id integer | amount integer | note text
-- column orders.amount: lineage: paid.cents
