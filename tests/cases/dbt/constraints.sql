-- A contract's constraints are linked and bound. A foreign key makes its table a parent.
-- project: dbt
-- file: models/readers.sql
{{ config(materialized='table') }}
select 1 as reader_id
-- file: models/loans.sql
select 1 as loan_id, 7 as reader_id, 14 as days
-- relation loans: depends_on: readers
-- file: models/fines.sql
select 1 as loan_id, 2 as fine_id
-- file: models/schema.yml
models:
  - name: loans
    config: {materialized: table, contract: {enforced: true}}
    constraints:
      - {type: check, expression: "dais > 0"}
-- | error[unknown-column]: `dais`
    columns:
      - {name: loan_id, data_type: integer}
      - name: reader_id
        data_type: integer
        constraints: [{type: foreign_key, to: "ref('readers')", to_columns: [reader_id]}]
      - {name: days, data_type: integer}
  - name: fines
    config: {materialized: table, contract: {enforced: true}}
    columns:
      - {name: fine_id, data_type: integer, constraints: [{type: primary_key}]}
      - {name: loan_id, data_type: integre, constraints: [{type: primary_key}]}
-- | error[invalid-project]: has a primary key already
-- | error[contract-mismatch]: `integre`
