-- A statement sees what those before it in its file did. Other files see the end result.
-- A column that is gone by then is still listed, as assumed, because lineage leads to it.
-- dialect: postgres
-- file: build.sql
create table orders (id integer, cents integer);
create temporary table paid as select id, cents from orders;
alter table orders rename column cents to amount;
insert into orders (id, amount) select id, cents / 100 from paid;
-- | warning[integer-division]
-- file: more.sql
alter table orders add column note text;
-- file: report.sql
select amount, note, paid.cents from orders, paid
--                                           ^^^^ warning[unknown-table]
-- relation orders: kind: model; columns: id integer | amount integer | note text | cents unknown
-- column orders.cents: assumed: true
-- column orders.amount: lineage: paid.cents
