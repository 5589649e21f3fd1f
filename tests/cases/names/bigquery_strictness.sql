-- What BigQuery refuses and Spark does not: `rows-are-structs`, `strict-except`, `join-needs-condition`,
-- `no-literal-keys` and `unpivot-same-types`. Only Spark has `using-takes-first`.
-- dialect: bigquery, databricks
-- file: schema.sql
create table trips (id bigint, van bigint, stop string, fare numeric);
create table vans (van bigint, plate string);
-- file: row_in.sql
select id from trips where (van, stop) in (select van, plate from vans)
--                                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^ (bigquery) error[column-count]: this subquery gives 2 columns, where one is expected
-- file: (bigquery) struct_in.sql
select id from trips where (van, stop) in (select as struct van, plate from vans)
-- file: (bigquery) struct_of_other_types.sql
select id from trips where (fare, stop) in (select as struct van, plate from vans)
--                          ^^^^ error[type-mismatch]: a struct's `INT64` cannot be compared with `NUMERIC`
-- file: (bigquery) except_twice.sql
select * except (stop, stop) from trips
--                     ^^^^ error[invalid-query]: EXCEPT names `stop` twice
-- file: except_all.sql
select 1 as one, * except (van, plate) from vans
--                         ^^^^^^^^^^ (bigquery) error[invalid-query]: EXCEPT leaves no column of this `*`
-- file: bare_join.sql
select id from trips join vans
--                   ^^^^ (bigquery) error[invalid-query]: this join needs `on` or `using`
-- file: (bigquery) joined_array.sql
select id from trips left join unnest([1]) as n
-- file: string_key.sql
select id from trips order by 'stop'
--                            ^^^^^^ (bigquery) error[invalid-query]: ORDER BY cannot use a string
-- file: using_after_on.sql
select id from trips t join vans v on v.van = t.van join vans w using (van)
--                                                                     ^^^ (bigquery) error[ambiguous-column]: `van` is ambiguous: both `t` and `v` have it
-- file: (bigquery) unpivot_numbers.sql
select * from trips unpivot (v for k in (van, fare))
--                                            ^^^^ error[type-mismatch]: UNPIVOT cannot put `NUMERIC` in one column with `INT64`
-- file: (bigquery) table_before_column.sql
select plate from vans plate
-- relation: columns: plate STRUCT<van INT64, plate STRING>
-- file: (bigquery) unnamed.sql
select f0_ from (select van + 1 from vans)
--     ^^^ error[unknown-column]: no column `f0_` in scope
-- file: (bigquery) two_values.sql
select as value van, plate from vans
--                   ^^^^^ error[column-count]: SELECT AS VALUE takes one column
-- file: (bigquery) settled_null.sql
select * from (select null as x) union all select plate from vans
--                                                ^^^^^ error[type-mismatch]: `STRING` has no type in common with `INT64`, the type of the earlier side
-- file: (bigquery) twin_elements.sql
select k from unnest([1]) as k join unnest([2]) as k using (k)
