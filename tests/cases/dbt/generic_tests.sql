-- A generic test is rendered and bound, and a fault stands where the YAML has it.
-- project: dbt
-- file: models/loans.sql
select 1 as loan_id, 7 as reader_id, 14 as days, 'open' as state
-- relation: status: complete
-- file: models/readers.sql
select 7 as id, 'Ada' as name
-- file: tests/generic/checks.sql
{% test holds(model, expression) %}select 1 from {{ model }} where not ({{ expression }}){% endtest %}
{% test current(model, column_name) %}
select {{ column_name }} from {{ model }} where is_returned
{% endtest %}
{% test within(model, column_name, other, columns=[]) %}
select {{ column_name | upper }} from {{ model }} except select {{ columns | join(', ') }} from {{ other }}
{% endtest %}
{% test loose(model) %}with spare as (select 1 as a) select 1 from {{ model }} where null = null and {{ kwargs.limit_to }}{% endtest %}
-- file: models/schema.yml
models:
  - name: loans
    data_tests:
      - holds: {arguments: {expression: "days > 0 and state <> ''"}}
      - holds: {arguments: {expression: "days > 0 and dais < 90"}}
--                                                    ^^^^ error[unknown-column]: no column `dais`
--                                                    = help: did you mean `days`?
      - holds:
          expression: >
            days < {{ var('most_days', 90) }}
            and   status is not null
--                ^^^^^^ error[unknown-column]
      - holds: {expression: "days >"}
-- | error[syntax-error]
      - holds: {expression: "state days > 1"}
-- | error[syntax-error]
      - loose: {limit_to: "days > 1"}
      - unique: {column_name: "loan_id || reader"}
--                                        ^^^^^^ error[unknown-column]
    columns:
      - name: loan_id
        data_tests:
          - current
--          ^^^^^^^ error[unknown-column]: no column `is_returned`
--          = related: tests/generic/checks.sql:3:49
          - not_null: {config: {where: "state = 'open'"}}
          - unique: {config: {where: "stage = 'open'"}}
--                                    ^^^^^ error[unknown-column]
      - name: reader_id
        data_tests:
          - within: {other: "ref('readers')", columns: [id]}
          - within: {other: "{{ ref('readers') }}", columns: [reader_no]}
--                                                            ^^^^^^^^^ error[unknown-column]
          - within: {other: "ref('raeders')", columns: [no_such]}
--                               ^^^^^^^^^ warning[unknown-ref]: there is no model `raeders`
      - name: due_on
--            ^^^^^^ error[stale-yaml-column]: `loans` has no column `due_on`
        data_tests:
          - within: {other: "ref('readers')", columns: [id]}
