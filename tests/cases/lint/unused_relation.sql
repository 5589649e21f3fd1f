-- project: dbt
-- file: headwater.yml
rules: {unused-relation: warning, redundant-test: warning}
-- file: models/schema.yml
sources:
  - name: raw
    tables:
      - {name: boats, columns: [{name: id, data_type: integer, data_tests: [unique, not_null]}]}
      - {name: only_tested, columns: [{name: id, data_tests: [unique]}]}
--             ^ warning[unused-relation]: nothing in the project reads the source `only_tested`
models:
  - {name: staged, columns: [{name: id, data_tests: [unique, not_null]}]}
--                                                   ^^^^^^ warning[redundant-test]: this `unique` test of `staged` cannot fail while those upstream pass
--                                                           ^^^^^^^^ warning[redundant-test]: this `not_null` test of `staged` cannot fail while those upstream pass
  - {name: loaded, columns: [{name: id, data_tests: [unique, not_null]}]}
exposures: [{name: board, type: dashboard, owner: {name: Port}, depends_on: [ref('loaded')]}]
-- file: models/staged.sql
select id from {{ source('raw', 'boats') }}
-- file: models/loaded.sql
{{ config(materialized='incremental') }}
select id from {{ ref('staged') }}
-- file: models/forgotten.sql
select id from {{ ref('staged') }}
-- | warning[unused-relation]: nothing in the project reads the model `forgotten`
