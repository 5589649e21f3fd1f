-- A finding about config points at the layer whose value won, and never at a comment.
-- project: dbt
-- file: dbt_project.yml
name: shop
models:
  +materialized: incremental
  +unique_key: id
  shop:
    inherited:
      +unique_key: [id, gone]
-- file: models/schema.yml
models:
  - name: in_call
    config: {unique_key: gone}
  - name: in_yaml
    description: Its unique_key is gone.
    config:
      unique_key:
        - id  # not gone
        - gone
--        ^^^^ error[stale-yaml-column]: no column `gone` for its `unique_key`
-- file: models/in_call.sql
{# The unique_key was gone. #}
{{ config(alias='gone', meta={'unique_key': 'gone'}, unique_key='gone') }}
--                                                               ^^^^ error[stale-yaml-column]
select 1 as id
-- file: models/in_dict.sql
{{ config({'alias': 'field', 'partition_by': {'field': 'field'}}) }}
--                                                      ^^^^^ warning[stale-yaml-column]
select 1 as id
-- file: models/in_yaml.sql
select 1 as id /* unique_key: gone */
-- file: models/inherited/a.sql
select 1 as id
-- | error[stale-yaml-column]: no column `gone` for its `unique_key`
-- = related: dbt_project.yml:7:25
