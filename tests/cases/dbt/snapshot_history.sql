-- A snapshot's table keeps the columns that its query once had, so a read of one that it lacks now is only a warning.
-- project: dbt
-- file: snapshots/history.sql
{% snapshot history %}
{{ config(strategy='check', unique_key='id', check_cols='all') }}
select 1 as id, 14 as days
{% endsnapshot %}
-- file: models/report.sql
select id, dbt_valid_to, shelf from {{ ref('history') }}
-- | warning[unknown-column]: no column `shelf`, unless
