-- The bounds of a frame, under `strict-frames`.
-- dialect: bigquery, duckdb
-- file: schema.sql
create table trips (id bigint, van bigint, stop string, fare numeric);
create table vans (van bigint, plate string);
-- file: plain.sql
select sum(fare) over (order by id rows between 2 preceding and current row) as s from trips
-- file: varying.sql
select sum(fare) over (order by id rows van preceding) as s from trips
--                                      ^^^ (bigquery) error[invalid-query]: a frame's offset must be a constant
-- file: (bigquery) backwards.sql
select sum(fare) over (order by id rows between current row and 1 preceding) as s from trips
--                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[invalid-query]: this frame ends before it starts
-- file: (bigquery) fraction.sql
select sum(fare) over (order by id rows 1.5 preceding) as s from trips
--                                      ^^^ error[type-mismatch]: this frame's offset must be an integer, not `FLOAT64`
-- file: (bigquery) two_keys.sql
select sum(fare) over (order by id, van range 1 preceding) as s from trips
--                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[type-mismatch]: a RANGE frame with an offset must be ordered by one number
-- file: named.sql
select sum(fare) over week as s from trips window week as (order by stop rows between 7 preceding and 1 preceding)
