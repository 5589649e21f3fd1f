-- Arrays never change their type, a written type is checked, and only GoogleSQL's own types exist.
-- dialect: bigquery
-- file: schema.sql
create table t (i int64, s string, ints array<int64>, pair struct<a int64, b string>, doc json, d date);
-- file: unlike_arrays.sql
select array_concat(ints, [1.5]) as x from t
--                        ^^^^^ error[type-mismatch]: `array_concat` cannot take `ARRAY<FLOAT64>` as argument 2
-- file: nested.sql
select [ints] as x, array(select ints) as y from t
--     ^^^^^^ error[type-mismatch]: an array cannot hold arrays
--                  ^^^^^^^^^^^^^^^^^^ error[type-mismatch]: an array cannot hold arrays
-- file: typed.sql
select array<string>[1] as x, struct<a int64, b string>(1) as y, struct<a int64>(s) as z, struct<a int64>(1 as b) as w from t
--                   ^ error[type-mismatch]: expected `STRING`, not `INT64`
--                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-call]: `STRUCT<a INT64, b STRING>` has 2 fields, but gets 1
--                                                                               ^ error[type-mismatch]: expected `INT64`, not `STRING`
--                                                                                                             ^ error[invalid-call]: a struct with a written type takes no aliases
-- file: positions.sql
select pair[offset(0)] as x, pair[ordinal(2)] as y from t
-- relation: columns: x INT64 | y STRING
-- file: past_the_end.sql
select pair[offset(2)] as x from t
--     ^^^^^^^^^^^^^^^ error[type-mismatch]: `STRUCT<a INT64, b STRING>` has no field at that position
-- file: foreign_types.sql
select cast(i as float) as x, cast(s as varchar) as y from t
--               ^^^^^ error[invalid-cast]: has no type `float`
--                                      ^^^^^^^ error[invalid-cast]: has no type `varchar`
-- file: literals.sql
select date '01/02/2024' as x, time '25:00:00' as y, d + interval 2 days as z from t
--     ^^^^^^^^^^^^^^^^^ error[invalid-cast]: `'01/02/2024'` is not a valid `DATE`
--                             ^^^^^^^^^^^^^^^ error[invalid-cast]: `'25:00:00'` is not a valid `TIME`
--                                                                  ^^^^ error[syntax-error]: has no plural units
-- file: formats.sql
select format('%d', s) as x, format('%s %s', s) as y, format('%5.2f%%', 1.0) as z, cast(s as int64 format '9') as w from t
--                  ^ error[type-mismatch]: `%d` cannot print `STRING`
--                                  ^^^^^^^ error[invalid-call]: the pattern takes 2 values, but gets 1
--                                                                                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-cast]: cannot cast `STRING` to `INT64` with this FORMAT
-- file: json_star.sql
select doc.* from t
--     ^^^ error[type-mismatch]: `.*` needs a table or a struct, not `JSON`
-- file: safe.sql
select safe.upperr(s) as x from t
--     ^^^^^^^^^^^ warning[unknown-function]: has no function `upperr`
