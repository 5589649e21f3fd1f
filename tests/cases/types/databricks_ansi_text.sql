-- Text that has to become a number or a date, and never can, fails only in ANSI mode.
-- dialect: databricks
-- file: schema.sql
create table t (n int, d date, s string);
-- file: choices.sql
select
  coalesce(n, '') as a,
--            ^^ warning[invalid-cast]: fails in ANSI mode
  case when d is null then 'never' else d end as b,
--                         ^^^^^^^ warning[invalid-cast]
  coalesce(n, '0') as c,
  coalesce(s, '') as e,
  coalesce(cast(n as string), '') as f,
  case s when '' then 0 else n end as g,
  if(s = '', 0, n) as h
from t
