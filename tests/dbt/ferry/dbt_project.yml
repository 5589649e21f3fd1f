name: ferry
version: "1.0.0"
profile: ferry

model-paths: [models]
seed-paths: [seeds]

vars:
  first_day: "2025-01-01"
  decks: [upper, lower]

on-run-start:
  - "create table if not exists {{ target.schema }}.build_log (model_name varchar, row_count bigint)"

models:
  ferry:
    staging:
      +materialized: view
      +tags: [staging]
    marts:
      +materialized: table
      +schema: marts

seeds:
  ferry:
    routes:
      +column_types:
        miles: double
