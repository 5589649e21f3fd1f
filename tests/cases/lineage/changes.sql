-- UPDATE, MERGE and INSERT lead into their target.
-- dialect: postgres, databricks, trino
-- file: schema.sql
create table stock (sku int, units int, price int);
create table arrivals (sku int, units int);
create table prices (sku int, price int);
-- file: load.sql
merge into stock s using arrivals a on a.sku = s.sku
when matched then update set units = s.units + a.units
when not matched then insert (sku, units) values (a.sku, a.units);
insert into stock (sku, price) select sku, price from prices;
-- column stock.units: lineage: arrivals.units, stock.units
-- column stock.price: lineage: prices.price
-- file: wrong.sql
insert into stock (sku, unit) values (1, 2);
--                      ^^^^ error[unknown-column]
insert into arrivals (sku, units) select sku from prices;
--                                       ^^^ error[column-count]
