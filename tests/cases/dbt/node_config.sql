-- The final config of a node is judged, and a fault stands where the setting is written.
-- project: dbt
-- file: dbt_project.yml
name: shop
models:
  shop:
    inherited:
      +materialized: veiw
-- | error[invalid-config]: `veiw`
-- = help: did you mean `view`?
    replaced:
      +materialized: tabel
-- file: models/inherited/a.sql
select 1 as id
-- file: models/inherited/b.sql
select 1 as id
-- file: models/replaced/c.sql
{{ config(materialized='table') }}
select 1 as id
-- file: macros/mirror.sql
{% materialization mirror, default %}{{ return({'relations': []}) }}{% endmaterialization %}
{% materialization flurry, adapter='snowflake' %}{{ return({'relations': []}) }}{% endmaterialization %}
-- file: models/custom.sql
{{ config(materialized='mirror') }}
select 1 as id
-- file: models/for_another_adapter.sql
{{ config(materialized='flurry') }}
-- | error[invalid-config]: `flurry`
select 1 as id
-- file: models/strategy.sql
{{ config(materialized='incremental', incremental_strategy='delete_insert') }}
-- | error[invalid-config]: `delete_insert`
-- = help: did you mean `delete+insert`?
select 1 as id
-- file: models/batches.sql
{{ config(materialized='incremental', incremental_strategy='microbatch', event_time='at', batch_size='day') }}
-- | error[invalid-config]: `begin`
select date '2024-05-01' as "at"
-- file: models/flag.sql
{{ config(full_refresh='no') }}
-- | error[invalid-config]: `full_refresh`
select 1 as id
-- file: models/slip.sql
{{ config(materialised='table', steward='desk') }}
-- | warning[unknown-key]: `materialised`
select 1 as id
-- file: models/broken.sql
{{ config(materialized='table') }} select {{ 1 +* 2 }}
-- | error[template-error]
-- file: snapshots/history.sql
{% snapshot no_columns %}
{{ config(strategy='check', unique_key='id') }}
-- | error[invalid-config]: `check_cols`
select 1 as id
{% endsnapshot %}
{% snapshot sound %}
{{ config(strategy='check', unique_key='id', check_cols='all') }}
select 1 as id
{% endsnapshot %}
