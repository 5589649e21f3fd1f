-- Up to dbt 1.4, the `tests` of a model and of a column are optional, so they may be null.
-- project: dbt
-- file: dbt_project.yml
name: shop
require-dbt-version: 1.4.9
-- file: models/boats.sql
select 1 as boat_id
-- file: models/boats.yml
version: 2
models:
  - name: boats
    tests:
    columns:
      - name: boat_id
        tests:
