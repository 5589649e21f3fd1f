-- It needs no declared tables, only columns whose side is certain.
-- dialect: duckdb, bigquery
-- file: left.sql
select a.id from a left join b on b.id = a.id where a.x > 0 and lower(b.kind) in ('x', 'y') and b.n > 1
--                                                              ^^^^^^^^^^^^^^^^^^^^^^^^^^^ info[outer-join-undone]: `lower(b.kind) in ('x', 'y')` discards the rows that the `left join` keeps without a match in `b`
-- file: right.sql
select b.id from a right join b using (id) where a.x = 1 or a.y between 1 and 2
--                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ info[outer-join-undone]: `a.x = 1 or a.y between 1 and 2` discards the rows that the `right join` keeps without a match in `a`
-- file: full.sql
select a.id from a full join b on b.id = a.id where not b.deleted
--                                                  ^^^^^^^^^^^^^ info[outer-join-undone]: `not b.deleted` discards the rows that the `full join` keeps without a match in `b`
-- file: keeps_nulls.sql
select a.id from a left join b on b.id = a.id
where (b.kind = 'x' or b.id is null) and coalesce(b.n, 0) = 0 and b.done is not true
  and b.kind is distinct from 'y' and a.x in (b.x, 1) and (a.x = 1 or b.x = 1)
-- file: says_so.sql
select a.id from a left join b on b.id = a.id where b.id is not null and b.kind = 'x'
-- file: either_side.sql
select a.id from a left join b on b.id = a.id where kind = 'x'
-- file: merged.sql
select id from a left join b using (id) where id > 0
-- file: merged_then_optional.sql
with a as (select 1 as id), b as (select 1 as id), c as (select 1 as n)
select n from a join b using (id) right join c on n = id where id > 0
--                                                             ^^^^^^ info[outer-join-undone]: `id > 0` discards the rows that the `right join` keeps without a match
-- file: counted.sql
select a.x, count(b.id) as n from a left join b on b.id = a.id where b.kind = 'x' group by a.x
--                                                                   ^^^^^^^^^^^^ warning[outer-join-undone]
-- file: chained.sql
select a.id from a left join b on b.id = a.id left join b next on next.id = b.n where not next.deleted
--                                                                                    ^^^^^^^^^^^^^^^^ warning[outer-join-undone]
