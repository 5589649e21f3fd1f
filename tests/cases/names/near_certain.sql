-- `outer-aggregates`: an aggregate of the outer query's columns cannot stand in that query's WHERE.
-- `where-keeps-ambiguity`: a select item does not say which table a window's order means.
-- dialect: duckdb, postgres, trino, snowflake, bigquery
-- file: schema.sql
create table t (id int, a int);
create table u (id int, c int);
-- file: (duckdb, postgres, snowflake, bigquery) outer_aggregate.sql
select id from t where a > (select max(a) from u)
--                                 ^^^^^^ (duckdb, postgres, snowflake) error[misplaced-aggregate]: whose WHERE cannot hold
--                                 ^^^^^^ (bigquery) warning[misplaced-aggregate]: none of its own tables
-- file: (duckdb, postgres, snowflake) inner_aggregate.sql
select id from t where a > (select max(c + a) from u)
-- file: (postgres, snowflake) outer_aggregate_in_having.sql
select id from t group by id having 1 > (select max(a) from u limit 1)
-- file: (snowflake) in_window.sql
select t.id, rank() over (order by id) as place from t join u on t.a = u.c
--                                 ^^ error[ambiguous-column]
-- file: (snowflake) in_order_by.sql
select t.id from t join u on t.a = u.c order by id + 1
-- file: (bigquery) in_qualify.sql
select t.id from t join u on t.a = u.c group by id
