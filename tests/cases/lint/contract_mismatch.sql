-- An enforced contract must list just the model's columns, with their types.
-- project: dbt
-- dialect: duckdb, postgres
-- file: models/schema.yml
sources: [{name: raw, tables: [{name: things}]}]
models:
  - name: broken
    config: {contract: {enforced: true}}
    columns:
      - {name: id, data_type: bigint}
      - {name: amount, data_type: int}
--             ^^^^^^ error[contract-mismatch]: promises `amount`
--             = help: did you mean `amont`?
      - {name: label}
--             ^^^^^ error[contract-mismatch]: needs a `data_type`
  - name: kept
    config: {contract: {enforced: true}}
    columns: [{name: label, data_type: string}, {name: id, data_type: int4}, {name: code, data_type: varchar(3)}]
  - name: unknown
    config: {contract: {enforced: true}}
    columns: [{name: id, data_type: date}, {name: more, data_type: int}]
  - name: not_enforced
    columns: [{name: id, data_type: date}]
-- file: models/broken.sql
select 1 as id, 2 as amont, 'a' as label, 3 as surplus
--          ^^ error[contract-mismatch]: but the contract says `bigint`
--          = related: models/schema.yml:6:31
--                                             ^^^^^^^ error[contract-mismatch]: has no column `surplus`
-- relation broken: status: failed
-- file: models/kept.sql
select 1 as id, 'a' as label, cast('b' as varchar(20)) as code
-- file: models/unknown.sql
select * from {{ source('raw', 'things') }}
-- file: models/not_enforced.sql
select 1 as id
