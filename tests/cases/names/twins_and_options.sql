-- `ambiguous-twin-aliases`: DuckDB lets two tables share an alias, but not a column that both have.
-- `equals-names-option`: in the call of its table functions, `name = value` is an option and no comparison.
-- dialect: duckdb, snowflake
-- file: schema.sql
create table t (id int, a int);
create table u (id int, c int);
-- file: (duckdb) twins_apart.sql
select x.a, x.c from t as x, u as x
-- file: twins.sql
select x.id from t as x, u as x
--       ^^ (duckdb) error[ambiguous-column]
-- file: (duckdb) option.sql
select * from repeat_row(1, num_rows = 2)
-- file: (snowflake) comparison.sql
select 1 as one from table(flatten(to_array(mode = 2))) as f, table(split_to_table(text = 'a', ',')) as s
--                                          ^^^^ error[unknown-column]
--                                                                                 ^^^^ error[unknown-column]
