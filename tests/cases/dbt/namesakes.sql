-- Models may share a name while at most one is enabled.
-- project: dbt
-- vars: {modern: true}
-- file: models/new/orders.sql
{{ config(enabled=var('modern')) }} select 1 as new_id
-- file: models/old/orders.sql
{{ config(enabled=not var('modern')) }} select 1 as old_id
-- file: models/a/twice.sql
select 1 as id
-- file: models/b/twice.sql
select 1 as id
-- | error[duplicate-model]: already an enabled model named `twice`
-- relation orders: names: new_id
