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
