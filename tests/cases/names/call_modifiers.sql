-- What may follow the arguments of an aggregate, under `listed-modifiers`.
-- dialect: bigquery, duckdb
-- file: schema.sql
create table trips (id bigint, van bigint, stop string, fare numeric);
create table vans (van bigint, plate string);
-- file: ordered_sum.sql
select sum(fare order by stop) as s from trips
--     ^^^ (bigquery) error[invalid-call]: `sum` takes no ORDER BY or LIMIT
-- file: ordered_list.sql
select array_agg(stop order by id) as s from trips
-- file: (bigquery) skipping.sql
select array_agg(stop ignore nulls order by id limit 1) as s from trips
-- file: (bigquery) lag_skipping.sql
select lag(stop ignore nulls) over (order by id) as s from trips
--     ^^^ error[invalid-call]: `lag` takes no IGNORE NULLS or RESPECT NULLS
-- file: (bigquery) by_position.sql
select array_agg(stop order by 1) as s from trips
--     ^^^^^^^^^ error[invalid-call]: `array_agg` cannot be ordered by a position
-- file: (bigquery) varying_limit.sql
select array_agg(stop limit van) as s from trips
--     ^^^^^^^^^ error[invalid-call]: `array_agg` needs a constant integer for its LIMIT
-- file: (bigquery) order_and_window.sql
select array_agg(stop order by id) over () as s from trips
--     ^^^^^^^^^ error[invalid-call]: `array_agg` cannot have both OVER and its own ORDER BY or LIMIT
-- file: (bigquery) distinct_running.sql
select count(distinct stop) over (order by id) as s from trips
--     ^^^^^ error[invalid-call]: `count` has DISTINCT, so its window cannot have an ORDER BY
-- file: (bigquery) distinct_json.sql
select count(distinct to_json(stop)) as s from trips
--     ^^^^^ error[invalid-call]: `count` cannot take the DISTINCT values of `JSON`
-- file: (bigquery) ranked_frame.sql
select rank() over (order by id rows 1 preceding) as s from trips
--     ^^^^ error[invalid-call]: `rank` takes no frame in its window
-- file: (bigquery) ordered_percentile.sql
select percentile_cont(fare, 0.5) over (order by id) as s from trips
--     ^^^^^^^^^^^^^^^ error[invalid-call]: `percentile_cont` takes no ORDER BY in its window
