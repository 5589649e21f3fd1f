-- DATEADD keeps a date unless the part is shorter than a day, and gives TIMESTAMP_NTZ for text.
-- dialect: snowflake
-- file: schema.sql
create table stays (arrived date, booked timestamp_tz);
-- file: later.sql
select
  dateadd(week, 2, arrived) as by_weeks,
  dateadd('minute', 2, arrived) as by_minutes,
  dateadd(day, 2, '2021-03-04') as from_text,
  date_trunc(month, booked) as truncated
from stays
-- relation later: columns: BY_WEEKS DATE | BY_MINUTES TIMESTAMP_NTZ | FROM_TEXT TIMESTAMP_NTZ | TRUNCATED TIMESTAMP_TZ
-- file: wrong.sql
select arrived::number as n from stays
-- | error[invalid-cast]: cannot cast `DATE`
