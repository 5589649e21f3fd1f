-- A typo is caught two models below a source without columns, and lineage reaches that source through `select *`.
-- project: dbt
-- file: models/sources.yml
sources:
  - name: raw
    tables:
      - name: orders
-- file: models/base.sql
select * from {{ source('raw', 'orders') }}
-- file: models/staged.sql
with source as (select * from {{ ref('base') }})
select id, amount from source
-- file: models/report.sql
select id, amont from {{ ref('staged') }}
--         ^^^^^ error[unknown-column]
--         = help: did you mean `amount`?
-- relation base: status: complete; open: true
-- relation staged: status: complete; open: false; columns: id unknown | amount unknown
-- column staged.amount: lineage: base.amount
-- column base.amount: assumed: true; lineage: orders.amount
-- column orders.amount: assumed: true
