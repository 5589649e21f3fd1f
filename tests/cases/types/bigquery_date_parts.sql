-- The date functions follow the type of their argument, and each type has its own parts.
-- dialect: bigquery
-- file: schema.sql
create table calls (placed timestamp, billed date);
-- file: periods.sql
select
  date_trunc(placed, hour) as slot,
  date_trunc(billed, week(friday)) as billing_week,
  extract(time from placed) as clock,
  last_day(billed, quarter) as quarter_end
from calls
-- relation periods: columns: slot TIMESTAMP | billing_week DATE | clock TIME | quarter_end DATE
-- file: too_long.sql
select timestamp_sub(placed, interval 2 year) as earlier from calls
-- | error[type-mismatch]: `timestamp_sub` cannot take
-- file: quoted.sql
select date_trunc(billed, 'year') as first_day from calls
-- | error[type-mismatch]: without quotes
