-- file: a_report.sql
select id, doubled, tripled from staged
--                  ^^^^^^^ error[unknown-column]
-- file: b_views.sql
create view staged as select id, amount * 2 as doubled from shop.orders;
-- file: c_schema.sql
create table shop.orders (id integer, amount integer);
-- relation orders: kind: table; open: false
-- relation staged: kind: model; depends_on: orders; columns: id INTEGER | doubled INTEGER
