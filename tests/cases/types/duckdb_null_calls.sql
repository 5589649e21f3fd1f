-- DuckDB puts NULL in place of a call with a NULL constant, before its other checks. The verdicts are DuckDB 1.5's.
-- file: schema.sql
create table t (flag boolean, code varchar, ints integer[]);
-- file: accepted.sql
select
  coalesce(upper(cast(null as varchar)), 1) as a,
  case when flag then 300 else rpad(code, null, code) end as b,
  strptime(code, lower(null)) as c,
  st_setcrs(null, code) as d
from t
-- file: refused.sql
select coalesce(cast(null as varchar), 1) as a,
-- | error[type-mismatch]: `coalesce` cannot take
  coalesce(upper(null), 1, ints) as b,
-- | error[type-mismatch]: `coalesce` cannot take
  if(flag, code, null) + 1 as c,
-- | error[type-mismatch]: `+` cannot be applied
  regexp_matches(code, 'a', 'g') as d
-- | error[type-mismatch]: the options can only be letters of `cilmnps`, not `g`
from t
-- file: comma.sql
select position('a', code) as a from t
--                 ^ error[syntax-error]: `position` takes `in` here
