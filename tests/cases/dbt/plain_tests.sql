-- dbt's own four tests are checked without being rendered. One that fails leaves its model complete.
-- dialect: postgres, bigquery, snowflake
-- file: dbt_project.yml
name: shop
data_tests:
  shop:
    drafts: {+enabled: false}
-- file: models/loans.sql
select 1 as loan_id, 7 as reader_id, true as is_open, date '2024-05-01' as due_on
-- relation: status: complete
-- file: models/readers.sql
select 7 as id
-- file: models/retired.sql
{{ config(enabled=false) }} select 1 as id
-- file: models/schema.yml
models:
  - name: loans
    columns:
      - name: loan_no
--            ^^^^^^^ error[stale-yaml-column]: `loans` has no column `loan_no`
        data_tests: [unique, not_null]
      - name: fee
--            ^^^ warning[stale-yaml-column]
        data_tests: [{not_null: {config: {enabled: false}}}]
      - name: branch_id
--            ^^^^^^^^^ warning[stale-yaml-column]
        data_tests: [{relationships: {to: "ref('retired')", field: id}}]
      - name: reader_id
        data_tests:
          - relationships: {to: "ref('readers')", field: id}
          - relationships: {to: "ref('readers')", field: reader_id}
--                                                       ^^^^^^^^^ error[stale-yaml-column]: no column `reader_id` to refer to
          - relationships: {to: "ref('raeders')", field: id}
--                                   ^^^^^^^^^ warning[unknown-ref]
          - accepted_values: {values: [7, 8], quote: false}
          - accepted_values: {values: [7, 8]}
--          ^^^^^^^^^^^^^^^ (bigquery) error[type-mismatch]
--          = help: dbt quotes the values unless `quote` is false
      - name: due_on
        data_tests:
          - relationships: {to: "ref('readers')", field: id}
--          ^^^^^^^^^^^^^ error[type-mismatch]: in the test `relationships`
  - name: retired
    columns: [{name: gone, data_tests: [not_null, no_such_test]}]
-- file: models/drafts/plans.sql
select 1 as id
-- file: models/drafts/schema.yml
models:
  - name: plans
    columns:
      - name: plan_id
--            ^^^^^^^ warning[stale-yaml-column]
        data_tests: [unique]
-- file: (snowflake) models/visits.sql
select 1 as "visitId", 2 as "roomId"
-- file: (snowflake) models/visits.yml
models:
  - name: visits
    columns:
      - name: visitId
--            ^^^^^^^ error[unknown-column]: reads `VISITID`, but the column is called `visitId`
        data_tests: [not_null]
      - {name: roomId, quote: true, data_tests: [not_null]}
