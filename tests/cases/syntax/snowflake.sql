-- Snowflake's own syntax, and some of other engines that it refuses.
-- dialect: snowflake
-- file: schema.sql
create table t (id int, a int, b int);
create table u (id bigint, c int);
create table events (body variant);
-- file: accepted.sql
select top 3 a, from t; // A comment.
select body:user.tags[0]::string as tag, {'k': 1} as packed, [1, 2] as pair, $$it's$$ as dollars from events;
select a from t at (offset => -60) sample (10) minus select c from u;
select t.a from t, u where t.id = u.id (+);
select a from identifier('t') where a in (1, 2) and 'x' ilike any ('a%', 'b%');
--                                                  ^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[constant-condition]: `'x' ilike any ('a%', 'b%')` tests only literals, and so is the same for every row
select $1 as line from @landing/day (file_format => 'csv');
select a from table(generator(rowcount => 3)), t;
-- file: flow.sql
select a from t ->> select a as b from $1
-- relation: status: complete; names: B
-- column flow.b: lineage: T.A
-- file: longer_flow.sql
select a from t ->> select 1 ->> select * from $2
-- relation: status: partial unsupported
-- file: labels.sql
select a as when, a as case from t
-- file: client_command.sql
!set variable_substitution=true
select a from t
-- file: filter.sql
select count(*) filter (where a > 1) as n from t
--              ^^^^^^ error[syntax-error]: `filter` is not available
-- file: bang_for_not.sql
select a from t where 'a' ! like 'b%'
--                    ^^^^^^^^^^^^^^^ warning[constant-condition]: `'a' ! like 'b%'` tests only literals, and so is the same for every row
-- file: spaced_path.sql
select v :edition: set :name as n from (select parse_json('1') as v)
