-- With ANSI mode set, what only that refuses is an error.
-- dialect: databricks
-- file: schema.sql
create table t (id int, flag boolean, n int, s string, d date);
-- file: headwater.yml
ansi_mode: true
-- file: compared.sql
select id from t where flag = 1
--                            ^ error[type-mismatch]: `=` cannot be applied to `boolean` and `int`
-- file: merged.sql
select coalesce(s, 0) as x, s + n as y, coalesce(n, 0) as z from t
-- relation: columns: x bigint | y bigint | z int
-- file: doomed.sql
select coalesce(n, '') as x from t
--                 ^^ error[invalid-cast]: `''` is not a valid `bigint`, so this fails
-- file: never.sql
select coalesce(flag, n) as x from t
--                    ^ error[type-mismatch]: `coalesce` cannot take `int` as argument 2
-- file: cast.sql
select cast(d as int) as x from t
--     ^^^^^^^^^^^^^^ error[invalid-cast]: cannot cast `date` to `int`
