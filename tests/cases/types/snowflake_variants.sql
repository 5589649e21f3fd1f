-- A VARIANT coerces to what a function needs, but text does not coerce to a VARIANT or an ARRAY.
-- dialect: snowflake
-- file: schema.sql
create table logs (body variant, line varchar);
-- file: parsed.sql
select
  body:host as host,
  upper(body:host) as shouted,
  array_append(body:tags, line) as tags,
  split(line, ' ')[0] as first_word
from logs
-- relation parsed: columns: HOST VARIANT | SHOUTED VARCHAR | TAGS ARRAY | FIRST_WORD VARIANT
-- file: wrong.sql
select array_size(line) as n from logs
-- | error[type-mismatch]: `array_size` cannot take `VARCHAR`
