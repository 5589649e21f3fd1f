-- dbt refuses a test that does not exist, that gets other arguments than it takes, or that is listed twice.
-- project: dbt
-- file: packages.yml
packages: [{local: kit}]
-- file: kit/dbt_project.yml
name: kit
-- file: kit/macros/tests.sql
{% test filled(model) %}select 1 from {{ model }} having count(*) = 0{% endtest %}
-- file: models/loans.sql
select 1 as loan_id, 'open' as state
-- file: models/schema.yml
models:
  - name: loans
    data_tests:
      - kit.filled
      - filled
--      ^^^^^^ error[invalid-test]: there is no generic test `filled`
--      = help: its full name is `kit.filled`
      - kit.filed
--      ^^^^^^^^^ error[invalid-test]
--      = help: did you mean `filled`?
      - tools.filled_in
--      ^^^^^^^^^^^^^^^ error[invalid-test]
      - unique
--      ^^^^^^ error[invalid-test]: needs the argument `column_name`
      - not_null: {column_name: loan_id, model: loans}
--      ^^^^^^^^ error[invalid-test]: dbt gives a test its `model`
    columns:
      - name: loan_id
        data_tests:
          - not_nul
--          ^^^^^^^ error[invalid-test]
--          = help: did you mean `not_null`?
          - kit.filled
--          ^^^^^^^^^^ error[invalid-test]: takes no argument `column_name`
          - unique
          - unique: {config: {severity: warn}}
--          ^^^^^^ error[invalid-test]: listed twice
          - unique: {name: one_row_a_loan, config: {store_failures: true}}
          - unique: {config: {enabled: false}}
          - missing_but_off: {config: {enabled: false}}
          - relationships: {arguments: {to: "ref('loans')"}}
--          ^^^^^^^^^^^^^ error[invalid-test]: needs the argument `field`
      - name: state
        data_tests:
          - accepted_values: {arguments: {value: [open]}}
--          ^^^^^^^^^^^^^^^ error[invalid-test]: takes no argument `value`
--          = help: did you mean `values`?
          - accepted_values: {arguments: {values: [open], severity: warn, where: "loan_id > 0"}}
          - not_null: {name: one_row_a_loan, config: {store_failures: true}}
--          ^^^^^^^^ error[invalid-test]: two tests would store their failures in the table `one_row_a_loan`
