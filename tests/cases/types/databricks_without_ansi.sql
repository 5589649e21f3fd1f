-- Without ANSI mode, text wins over other types, and a boolean can be compared with a number.
-- dialect: databricks
-- file: schema.sql
create table t (id int, flag boolean, n int, s string, d date);
-- file: headwater.yml
ansi_mode: false
-- file: compared.sql
select id from t where flag = 1
-- file: merged.sql
select coalesce(s, 0) as x, s + n as y, coalesce(n, 0) as z from t
-- relation: columns: x string | y double | z int
-- file: doomed.sql
select coalesce(n, '') as x from t
-- file: text_last.sql
select coalesce(n, d, s) as x, coalesce(null, n, null) as y from t
-- relation: columns: x string | y int
-- file: never.sql
select coalesce(flag, n) as x from t
--                    ^ error[type-mismatch]: `coalesce` cannot take `int` as argument 2
-- file: cast.sql
select cast(d as int) as x from t
