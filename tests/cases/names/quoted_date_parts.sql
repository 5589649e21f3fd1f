-- Under `quoted-date-parts`, a quoted name is a date part before it is a column.
-- dialect: snowflake, bigquery, databricks
-- file: schema.sql
create table t (d date);
-- file: (snowflake) quoted.sql
select date_part("month", d) as m from t
-- file: (bigquery) in_backticks.sql
select last_day(d, `month`) as n from t
-- file: (databricks) a_column.sql
select timestampadd(`month`, 1, d) as n from t
--                  ^^^^^^^ error[unknown-column]
