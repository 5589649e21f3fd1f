-- The OVER of a table function is no window function.
-- dialect: snowflake
-- file: schema.sql
create table legs (van int, km float);
-- file: cut_up.sql
select l.van, r.trend from legs l, table(tools.rolling(l.km) over (partition by l.van order by l.km)) r
-- file: mistaken.sql
select 1 as x from legs l, table(tools.rolling(l.km) over (partition by l.vam)) r
--                                                                        ^^^ error[unknown-column]: no column `vam` in `l`
