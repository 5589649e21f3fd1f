-- dbt refuses a project whose nodes, groups, versions and docs blocks do not fit together.
-- project: dbt
-- file: models/docs.md
{% docs loan_days %}How long a book is lent.{% enddocs %}
{% docs loan_days %}Again.{% enddocs %}
-- | error[invalid-project]: already a docs block named `loan_days`
-- file: models/loans.sql
select 1 as loan_id, 14 as days
-- file: models/fines.sql
{{ config(group='till', access='private') }}
select 1 as loan_id
-- file: models/outsider.sql
select loan_id from {{ ref('fines') }}
-- | error[unknown-ref]: private
-- file: models/strays.sql
{{ config(group='tlil') }}
-- | error[invalid-config]: there is no group `tlil`
-- = help: did you mean `till`?
select 1 as id
-- file: models/same_table.sql
{{ config(alias='loans') }}
-- | error[duplicate-model]: the same table as `loans`
select 1 as id
-- file: models/elsewhere.sql
{{ config(alias='loans', schema='attic') }}
select 1 as id
-- file: models/readers_v1.sql
select 1 as reader_id
-- file: models/switched_off.sql
{{ config(enabled=false) }}
select 1 as id
-- file: macros/fined.sql
{% macro fined() %}1{% endmacro %}
-- file: models/first.yml
groups: [{name: till, owner: {name: Desk}}]
models:
  - name: loans
    description: "{{ doc('loan_days') }}"
    columns:
      - {name: days, description: "In days. {{ doc('loan_dais') }}"}
-- | error[unknown-ref]: there is no docs block `loan_dais`
-- = help: did you mean `loan_days`?
  - name: readers
    latest_version: 2
-- | error[invalid-project]: no version 2
    versions: [{v: 1}]
  - {name: switched_off, description: "{{ doc('never_rendered') }}"}
macros:
  - {name: fined, description: "{{ doc('absent') }}"}
-- | error[unknown-ref]: `absent`
  - {name: removed, description: "{{ doc('never_rendered') }}"}
-- | warning[stale-yaml-entry]: no macro `removed`
-- file: models/second.yml
models:
  - name: loans
-- | error[invalid-project]: described twice
saved_queries:
  - {name: weekly, config: {group: tills}, query_params: {metrics: []}}
-- | error[invalid-config]: there is no group `tills`
exposures:
  - name: board
    type: dashboard
    owner: {name: Desk}
    depends_on:
      - ref('loans'
-- | error[template-error]
      - erf('loans')
-- | warning[template-error]: `erf` is undefined
