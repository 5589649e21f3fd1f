-- A column that YAML or config names and the model lacks is a warning, and an error where the build would fail on it.
-- project: dbt
-- file: dbt_packages/dbt_utils/dbt_project.yml
name: dbt_utils
-- file: dbt_packages/dbt_utils/macros/tests.sql
{% test unique_combination_of_columns(model, combination_of_columns) %}
select count(*) as n from {{ model }} group by {{ combination_of_columns | join(', ') }} having count(*) > 1
{% endtest %}
-- file: models/schema.yml
sources: [{name: raw, tables: [{name: things}]}]
models:
  - name: orders
    data_tests:
      - dbt_utils.unique_combination_of_columns: {combination_of_columns: [id, day]}
--                                                                             ^^^ error[stale-yaml-column]: no column `day` to test
      - unique: {column_name: "id || total"}
    columns:
      - name: ID
        data_tests:
          - relationships: {to: "ref('seeded')", field: key}
--                                                      ^^^ error[stale-yaml-column]: `seeded` has no column `key`
          - relationships: {to: "source('raw', 'things')", field: anything}
      - name: totl
--            ^^^^ warning[stale-yaml-column]: `orders` has no column `totl`
--            = help: did you mean `total`?
      - name: address.city
      - name: discount
  - name: open_ended
    columns: [{name: anything}]
  - name: failing
    columns: [{name: anything}]
-- file: seeds/seeded.csv
id
1
-- file: models/orders.sql
{{ config(materialized='incremental', unique_key=['id', 'line'], cluster_by='total, id') }}
--                                                       ^^^^ error[stale-yaml-column]: for its `unique_key`
select 1 as id, 2 as total, {'city': 'Oslo'} as address
{% if var('discounts', false) %}, 3 as discount {% endif %}
-- file: models/parted.sql
{{ config(materialized='table', partition_by={'field': 'day', 'data_type': 'date'}) }}
--                                                      ^^^ warning[stale-yaml-column]: for its `partition_by`
select 1 as id
-- file: models/open_ended.sql
select * from {{ source('raw', 'things') }}
-- file: models/failing.sql
select nothing
--     ^^^^^^^ error[unknown-column]
-- file: snapshots/history.sql
{% snapshot history %}
{{ config(unique_key='id', strategy='timestamp', updated_at='changed') }}
--                                                           ^^^^^^^ error[stale-yaml-column]: for its `updated_at`
select id from {{ ref('seeded') }}
{% endsnapshot %}
