-- STACK cuts its arguments into rows, and a NULL leaves a column's type to the later rows.
-- dialect: databricks
-- file: schema.sql
create table stays (nights int, guest string, extras map<string, double>);
-- file: stacked.sql
select s.* from stays lateral view stack(2, null, guest, nights) s
-- relation stacked: columns: col0 int | col1 string
-- file: exploded.sql
select posexplode(extras) from stays
-- relation exploded: columns: pos int | key string | value double
-- file: mixed_rows.sql
select stack(2, 'nights', nights, 'guest', guest) as (label, value) from stays
-- | error[type-mismatch]: a column cannot hold `int` in one row and `string` in another
-- file: one_alias.sql
select json_tuple(guest, 'name') as name from stays
-- relation one_alias: columns: name string
-- file: too_few_aliases.sql
select explode(extras) as extra from stays
--                        ^^^^^ error[column-count]: 1 name for 2 columns
