-- Under `anchor-must-fit`, no later arm may widen a column of a recursive CTE.
-- dialect: bigquery, postgres, duckdb
-- file: schema.sql
create table t (a bigint);
-- file: widened.sql
with recursive n as (select a from t union all select a + 0.5 from n where a < 9) select a from n
--                          ^ (bigquery) error[type-mismatch]: `a` is `INT64` in the first arm of this recursive CTE, but `FLOAT64` in a later one
--                          ^ (postgres) error[type-mismatch]: `a` is `bigint` in the first arm of this recursive CTE, but `numeric` in a later one
-- file: kept.sql
with recursive n as (select a from t union all select a + 1 from n where a < 9) select a from n
