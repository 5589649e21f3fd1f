-- Redshift names some columns after the function that it rewrites a call to. `type-calls` is not for every dialect.
-- dialect: redshift, snowflake
-- file: schema.sql
create table t (a int, d date, b varbinary);
-- file: (redshift) dates.sql
select dateadd(day, 1, d), datediff(day, d, d), date_part(year, d), extract(year from d) from t
--                                          ^ warning[repeated-operand]: `d` stands on both sides of `datediff`
-- relation: names: date_add, date_diff, pgdate_part, date_part
-- file: (redshift) choices.sql
select decode(a, 1, 'x'), nvl(a, 0) from t
-- relation: names: case, coalesce
-- file: (redshift) bytes.sql
select b + b as joined from t
-- relation: columns: joined binary varying
-- file: (snowflake) no_cast.sql
select timestamp_tz(d) as x from t
--     ^^^^^^^^^^^^ warning[unknown-function]: has no function `timestamp_tz`
