-- Snowflake lacks `unpivot-same-types`, and so brings numbers together.
-- dialect: snowflake
-- file: schema.sql
create table fares (id int, base int, tip float);
-- file: both.sql
select * from fares unpivot (v for k in (base, tip))
