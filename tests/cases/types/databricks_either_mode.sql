-- Where the project does not set ANSI mode, an error is what both modes refuse.
-- dialect: databricks
-- file: schema.sql
create table t (id int, flag boolean, n int, s string, d date);
-- file: compared.sql
select id from t where flag = 1
--                            ^ warning[type-mismatch]: `=` cannot be applied to `boolean` and `int` in ANSI mode
-- file: merged.sql
select coalesce(s, 0) as x, s + n as y, coalesce(n, 0) as z from t
-- relation: columns: x unknown | y unknown | z int
-- file: doomed.sql
select coalesce(n, '') as x from t
--                 ^^ warning[invalid-cast]: `''` is not a valid `bigint`, so this fails in ANSI mode
-- file: never.sql
select coalesce(flag, n) as x from t
--                    ^ error[type-mismatch]: `coalesce` cannot take `int` as argument 2
-- file: cast.sql
select cast(d as int) as x from t
--     ^^^^^^^^^^^^^^ warning[invalid-cast]: cannot cast `date` to `int` in ANSI mode
