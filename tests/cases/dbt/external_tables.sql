-- dbt-external-tables creates a table from its YAML, so one whose columns all have types has no others.
-- dialect: snowflake
-- project: dbt
-- file: models/lake.yml
sources:
  - name: lake
    tables:
      - name: typed
        external: {location: "@stage", partitions: [{name: day, data_type: date}]}
        columns: [{name: id, data_type: integer}]
      - name: untyped
        external: {location: "@stage"}
        columns: [{name: id}]
      - name: inferred
        external: {location: "@stage", infer_schema: true}
        columns: [{name: id, data_type: integer}]
-- file: models/closed.sql
select id, day, value, other from {{ source('lake', 'typed') }}
--                     ^^^^^ error[unknown-column]
-- column closed.day: type: DATE
-- file: models/still_open.sql
select other from {{ source('lake', 'untyped') }}
union all select other from {{ source('lake', 'inferred') }}
