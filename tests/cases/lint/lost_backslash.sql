-- In single quotes, these engines drop a backslash that starts no escape of their own.
-- dialect: databricks, snowflake
-- file: slips.sql
select regexp_replace('asb', '\s+', ' ') as a, 'a.b' rlike 'a\.b' as b
--                           ^^^^^ warning[lost-backslash]: the string takes the backslash of `\s` before the pattern sees it
--                                                         ^^^^^^ warning[lost-backslash]: the string takes the backslash of `\.` before the pattern sees it
-- file: near_misses.sql
select regexp_replace('a b', '\\s+', ' ') as a, regexp_replace('a.b', '[\.]\/', '') as b, replace('a', '\s', '') as c
-- file: (databricks) raw.sql
select regexp_replace('a b', r'\s+', ' ') as a
-- file: (snowflake) dollars.sql
select regexp_replace('a b', $$\s+$$, ' ') as a
