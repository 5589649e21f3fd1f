-- A unit test has to fit its model and that model's inputs, in each of the three formats.
-- project: dbt
-- file: seeds/rates.csv
kind,fee
book,2
-- file: models/loans.sql
select 1 as loan_id, 'book' as kind, 14 as days
-- file: models/late.sql
{{ config(materialized='ephemeral') }} select * from {{ ref('loans') }} where days > 7
-- file: models/fees.sql
select loan_id, days * fee as due from {{ ref('loans') }} join {{ ref('rates') }} using (kind)
-- relation: status: complete
-- file: models/reminders.sql
select loan_id from {{ ref('late') }}
-- file: models/history.sql
{{ config(materialized='incremental') }}
select loan_id from {{ ref('loans') }}
{% if is_incremental() %}where loan_id > (select max(loan_id) from {{ this }}){% endif %}
-- file: tests/fixtures/two_loans.csv
loan_id,dais
--      ^^^^ error[invalid-test]: `loans` has no column `dais`
1,3
-- file: tests/fixtures/one_loan.sql
select 1 as loan_id, 'book' as kind, 3 as days
-- file: models/units.yml
unit_tests:
  - name: sound
    model: fees
    given:
      - {input: "ref('loans')", format: sql, fixture: one_loan}
      - input: ref('rates')
    expect: {rows: [{LOAN_ID: 1, due: 6}]}
  - name: wrong_columns
    model: fees
    given:
      - {input: "ref('loans')", format: csv, fixture: two_loans}
      - input: ref('rates')
        format: csv
        rows: |
          kind,price
--             ^^^^^ error[invalid-test]: `rates` has no column `price`
          book,2
    expect:
      rows:
        - {loan_id: 1, dues: 6}
--                     ^^^^ error[invalid-test]
--                     = help: did you mean `due`?
        - {loan_id: 2}
-- | error[invalid-test]: this expected row has 1 column
  - name: lacks_an_input
--        ^^^^^^^^^^^^^^ error[invalid-test]: `fees` reads `rates`, which is no input
    model: fees
    given: [{input: "ref('loans')", rows: []}]
    expect: {rows: []}
  - name: short_sql
--        ^^^^^^^^^ error[invalid-test]: with these fixtures, `fees` fails: no column `days`
    model: fees
    given:
      - {input: "ref('loans')", format: sql, rows: "select 1 as loan_id, 'book' as kind"}
      - {input: "ref('rates')", format: csv, fixture: no_rates}
--                                                    ^^^^^^^^ error[invalid-test]: there is no fixture `no_rates`
    expect: {rows: []}
  - name: short_expectation
--        ^^^^^^^^^^^^^^^^^ error[invalid-test]: the expected SQL lacks the column `due`
    model: fees
    given: [{input: "ref('loans')", rows: []}, {input: "ref('rates')", rows: []}]
    expect: {format: sql, rows: "select 1 as loan_id"}
  - name: bad_inputs
    model: fees
    given:
      - input: ref('loans')
--             ^^^^^^^^^^^^ error[invalid-test]: has no `rows`, and is no seed
      - {input: "ref('rate')", rows: []}
--                   ^^^^^^ error[invalid-test]: there is no model `rate`
    expect: {rows: []}
  - name: of_no_model
    model: fess
--         ^^^^ error[unknown-ref]
    given: []
    expect: {rows: []}
  - name: over_ephemeral
    model: reminders
    given: [{input: "ref('late')", rows: [{loan_id: 1}]}]
--                   ^^^^^^^^^^^ error[invalid-test]: ephemeral
    expect: {rows: []}
  - name: no_state
--        ^^^^^^^^ error[invalid-test]: has to override
    model: history
    given: [{input: "ref('loans')", rows: []}]
    expect: {rows: []}
  - name: no_this
--        ^^^^^^^ error[invalid-test]: needs the input `this`
    model: history
    overrides: {macros: {is_incremental: true}}
    given: [{input: "ref('loans')", rows: []}]
    expect: {rows: []}
  - name: later_run
    model: history
    overrides: {macros: {is_incremental: true}}
    given: [{input: "ref('loans')", rows: []}, {input: this, rows: [{loan_id: 1}]}]
    expect: {rows: []}
