-- PostgreSQL sees a select alias only as a whole key of GROUP BY or ORDER BY.
-- dialect: postgres
-- file: schema.sql
create table t (id int primary key, a int, b int);
-- file: keys.sql
select a + 1 as x, count(*) as n from t group by x order by n
-- file: by_primary_key.sql
select id, a, count(*) as n from t group by id
-- file: in_where.sql
select a + 1 as x from t where x > 1
--                             ^ error[unknown-column]
--                             = help: is a select alias
-- file: in_having.sql
select a, count(*) as n from t group by a having n > 1
--                                               ^ error[unknown-column]
-- file: lateral.sql
select a + 1 as x, x + 1 as y from t
--                 ^ error[unknown-column]
-- file: aggregates.sql
select a from t where sum(b) > 1
--                    ^^^^^^ error[misplaced-aggregate]
-- file: correlated.sql
select (select max(u.b) from t u where u.a = t.a) as most, count(*) as n from t
--                                           ^^^ error[invalid-grouping]
-- file: default_names.sql
select a + 1, sum(b), cast(a as text), case when a > 1 then 1 end from t group by a
-- relation default_names: names: ?column?, sum, a, case
-- file: full_join.sql
select b from (select cast(a as text) as b from t) l full join t using (b)
--                                                                      ^ error[type-mismatch]
