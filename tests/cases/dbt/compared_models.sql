-- A package's test that compares two models binds both, and a column that only one has stands at the test.
-- project: dbt
-- file: dbt_packages/kit/dbt_project.yml
name: kit
-- file: dbt_packages/kit/macros/tests.sql
{% test same_rows(model, compare_model, compare_columns) %}
select {{ compare_columns | join(', ') }} from {{ model }}
except select {{ compare_columns | join(', ') }} from {{ compare_model }}
{% endtest %}
-- file: models/loans.sql
select 1 as loan_id, 14 as days
-- file: models/old_loans.sql
select 1 as loan_id
-- file: models/schema.yml
models:
  - name: loans
    data_tests:
      - kit.same_rows: {arguments: {compare_model: "ref('old_loans')", compare_columns: [loan_id]}}
      - kit.same_rows: {arguments: {compare_model: "ref('old_loans')", compare_columns: [loan_id, days]}}
-- | error[unknown-column]: `days`
      - kit.same_rows: {arguments: {compare_model: "ref('olde_loans')", compare_columns: [loan_id]}}
-- | warning[unknown-ref]: `olde_loans`
