-- A change to a struct's field leaves its column in the table, and the other columns of the statement count.
-- dialect: databricks
-- file: schema.sql
create table boats (id int, hull struct<length: int>, mast struct<height: int, wood: string>);
alter table boats add columns (name string, hull.width int after length);
alter table boats add columns (hull.draught int, berths int);
alter table boats drop column mast.wood;
alter table boats rename column mast.height to top;
-- file: report.sql
select name, berths, hull.width, hull.draught, mast.top, berts from boats
--                                                       ^^^^^ error[unknown-column]: no column `berts`
