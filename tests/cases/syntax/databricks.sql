-- The syntax of Databricks, and some of other engines that it refuses.
-- dialect: databricks
-- file: schema.sql
create table t (id int, a int, b int);
create table u (id bigint, c int);
-- file: accepted.sql
select `a`, "text" as words, r'\d' as raw, 'a' 'b' as joined, 1L as long_one, 2.5BD as exact from t;
select a div 2 as half, a <=> b as same, 'a' rlike 'b' as fits, a::string as text from t;
--                                       ^^^^^^^^^^^^^ warning[constant-condition]: `'a' rlike 'b'` tests only literals, and so is the same for every row
select a from t minus select c from u;
select a from t tablesample (bucket 1 out of 4) distribute by a sort by b;
select /*+ broadcast(u) */ a from t left semi join u on t.id = u.id;
select * from values (1, 2), (3, 4) as v (x, y);
select identifier('a') as x, interval 1 day 2 hours as span from t;
-- file: distinct_on.sql
select distinct on (a) a from t
--     ^^^^^^^^^^^ error[syntax-error]: `distinct on` is not available
-- file: fetch.sql
select a from t fetch first 2 rows only
--              ^^^^^^^^^^^ error[syntax-error]: `fetch first` is not available
