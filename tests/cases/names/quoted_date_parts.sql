-- Under `quoted-date-parts`, a quoted name is a date part before it is a column.
-- dialect: snowflake, bigquery
-- file: schema.sql
create table t (d date);
-- file: (snowflake) quoted.sql
select date_part("month", d) as m from t
-- file: (bigquery) quoted_name.sql
select last_day(d, `month`) as n from t
--                 ^^^^^^^ error[unknown-column]: no column `month` in scope
