-- Broken YAML is one error: the sources that it may declare are not reported again.
-- project: dbt
-- file: models/raw.yml
sources:
  - name: raw
    schema: {{ target.schema }}
-- | error[invalid-yaml]
-- = help: put quotes around a value that starts with `{{`
    tables: [{name: orders}]
-- file: models/reader.sql
select id from {{ source('raw', 'orders') }}
-- file: models/other.sql
select id from {{ source('raw', 'refunds') }}
-- | error[unknown-ref]
