-- The clock reads the first of January. An error is one that a template has on other days too.
-- project: dbt
-- file: macros/dates.sql
{% macro last_month() %}{% set now = modules.datetime.date.today() %}{{ return(now.replace(month=now.month - 1)) }}{% endmacro %}
-- file: models/s.yml
sources:
  - name: logs
    schema: "logs_{{ modules.datetime.date.today().replace(day=modules.datetime.date.today().day - 1).year }}"
    tables: [{name: events_2031}]
-- file: models/usual.sql
select '{{ run_started_at.date() }}' as day
-- relation usual: sql: select '2026-01-01' as day
-- file: models/month_before.sql
select date '{{ last_month() }}' as day
-- relation month_before: status: complete
-- file: models/years_so_far.sql
{% for year in range(2030, run_started_at.year + 1) %}select {{ year }} as y {{ 'union all' if not loop.last }} {% endfor %}
-- relation years_so_far: status: complete; names: y
-- file: models/this_years_table.sql
select * from {{ source('logs', 'events_' ~ run_started_at.year) }}
-- file: models/typo_beside.sql
select nope from (select date '{{ last_month() }}' as day)
--     ^^^^ error[unknown-column]
-- file: models/always_wrong.sql
select '{{ run_started_at.strftme('%Y') }}' as y
-- | error[template-error]: strftme
