-- `where-keeps-ambiguity`: only in Snowflake does WHERE pass over a select item that would settle which table is meant.
-- dialect: snowflake, redshift
-- file: schema.sql
create table t (id int, a int);
create table u (id int, c int);
-- file: in_where.sql
select t.id from t join u on t.a = u.c where id > 1
--                                           ^^ (snowflake) error[ambiguous-column]
