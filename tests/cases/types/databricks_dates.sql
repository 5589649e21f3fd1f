-- An interval's units decide whether a date stays one, and DATEDIFF has two forms.
-- dialect: databricks
-- file: schema.sql
create table stays (arrived date, departed date, day date);
-- file: later.sql
select
  arrived + interval 2 weeks as by_weeks,
  arrived + interval 2 hours as by_hours,
  departed - arrived as length,
  datediff(day, arrived) as nights,
  datediff(day, arrived, departed) as days
from stays
-- relation later: columns: by_weeks date | by_hours timestamp | length interval day | nights int | days bigint
-- file: quoted.sql
select dateadd('day', 1, arrived) as next from stays
-- | error[type-mismatch]: the unit must be a bare word
