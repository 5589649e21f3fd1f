-- Redshift's own syntax, and some of other engines that it refuses.
-- dialect: redshift
-- file: schema.sql
create table t (id int, a int, b int);
create table u (id bigint, c int);
create table spread (id int encode az64, day date) diststyle key distkey (id) compound sortkey (day);
-- file: accepted.sql
select top 3 a, convert(varchar, b) as text, sysdate as today from t;
select approximate count(distinct a) as n from t;
select a from t minus select c from u;
select t.a from t, u where t.id = u.id (+);
-- file: excluded.sql
select * exclude b from t
-- relation: names: id, a
-- file: temporary.sql
select a into #scratch from t
-- file: distinct_on.sql
select distinct on (a) a from t
--     ^^^^^^^^^^^ error[syntax-error]: `distinct on` is not available
-- file: other_catalog.sql
select sold.a from sales@lake.public.tickets sold
-- | warning[unknown-table]: `sales@lake.public.tickets`
