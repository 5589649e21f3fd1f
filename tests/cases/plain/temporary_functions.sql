-- A temporary function lasts for its own script, so each file sees only the one that it declares.
-- dialect: bigquery
-- file: counts.sql
create temp function clean(raw string) returns int64 as (length(raw));
select clean('a') + 1 as size
--                       ^^^^ type: INT64
-- file: labels.sql
create temporary function clean(raw string) returns string as (trim(raw));
select upper(clean('a')) as label
--                          ^^^^^ type: STRING
-- file: stranger.sql
select clean('a') as other
--     ^^^^^ warning[unknown-function]: `clean`
