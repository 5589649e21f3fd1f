-- A block that trims the line break after a comment brings one of its own, so its hole is no part of the comment.
-- dialect: snowflake
-- project: dbt
-- file: models/m.sql
select
  -- One for each of its columns.
  {%- for name in (run_query('select 1').columns[0] if execute else []) %}
  {{ name }}{{ ',' if not loop.last }}
  {%- endfor %}
from (select 1 as a)
-- relation m: status: partial warehouse-call
