-- An open source may have a column called `user`, and GROUP BY may name a field that is selected.
-- dialect: databricks
-- project: dbt
-- file: models/sources.yml
sources: [{name: yard, tables: [{name: scans}]}]
-- file: models/badges.sql
select user['badge'] as badge from {{ source('yard', 'scans') }}
-- column badges.badge: lineage: scans.user.badge
-- file: models/devices.sql
select device.model, count(*) as n from {{ source('yard', 'scans') }} group by model
