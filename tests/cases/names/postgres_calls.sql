-- `functional-notation` reads `t.f` as `f(t)`, `type-calls` reads `f(x)` as a cast, and a long name is cut.
-- dialect: postgres, redshift, duckdb
-- file: schema.sql
create table t (a int, s varchar(9));
-- file: row_function.sql
select t.to_json from t
--       ^^^^^^^ (redshift, duckdb) error[unknown-column]: no column `to_json` in `t`
-- file: (postgres) no_such_overload.sql
select t.length from t
--       ^^^^^^ error[unknown-column]: no column `length` in `t`
-- file: (postgres) row_cast.sql
select e.jsonb as x from jsonb_array_elements('[1]'::jsonb) as e (item)
-- relation: columns: x jsonb
-- file: (redshift) called_type.sql
select timestamptz(s) from t
-- relation: columns: timestamptz timestamp with time zone
-- file: (postgres) long_name.sql
select nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn_two from (select a as nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn_one from t) q
