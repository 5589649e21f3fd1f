-- The catalog tells which functions give null for a null.
-- dialect: bigquery, databricks, duckdb, postgres, redshift, snowflake, trino
-- file: ceil.sql
select x.id from x left join y on y.id = x.id where ceil(y.k) > 1
--                                                  ^^^^^^^^^^^^^ info[outer-join-undone]: `ceil(y.k) > 1` discards the rows that the `left join` keeps without a match in `y`
-- file: md5.sql
select x.id from x left join y on y.id = x.id where md5(y.k) = x.digest
--                                                  ^^^^^^^^^^^^^^^^^^^ info[outer-join-undone]: `md5(y.k) = x.digest` discards the rows that the `left join` keeps without a match in `y`
-- file: nested.sql
select x.id from x left join y on y.id = x.id where abs(length(trim(lower(y.k))) - 1) > 1
--                                                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info[outer-join-undone]: `abs(length(trim(lower(y.k))) - 1) > 1` discards the rows that the `left join` keeps without a match in `y`
-- file: date_part.sql
select x.id from x left join y on y.id = x.id where extract(year from y.made) = 2020
--                                                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info[outer-join-undone]: `extract(year from y.made) = 2020` discards the rows that the `left join` keeps without a match in `y`
-- file: gives_a_value.sql
select x.id from x left join y on y.id = x.id where coalesce(y.k, 1) = 1 and nullif(x.k, y.k) = 1
