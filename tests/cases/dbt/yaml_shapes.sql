-- A key or a value in a file of properties has dbt's own level: an error if dbt refuses it, and a warning if dbt passes over it.
-- project: dbt
-- file: models/loans.sql
select 1 as loan_id, 14 as days
-- file: models/slips.yml
models:
  - name: loans
    descripton: Lent books.
-- | warning[unknown-key]: `descripton`
-- = help: did you mean `description`?
    owner_team: desk
    columns:
      - name: loan_id
        data_tests: [unique]
-- | warning[duplicate-key]
        data_tests: [not_null]
  - name: laons
-- | warning[stale-yaml-entry]
-- = help: did you mean `loans`?
-- file: models/sources.yml
sources:
  - name: desk
    shema: front
-- | error[invalid-project]: `shema`
-- = help: did you mean `schema`?
    tables: [{name: slips}]
  - name: gate
    config:
      freshness: {warn_after: {count: 2, period: week}}
-- | error[invalid-project]: `week`
    tables: [{name: visits}]
-- file: models/exposures.yml
exposures:
  - {name: board, type: dashbord, owner: {name: Desk}}
-- | error[invalid-project]: `dashbord`
-- = help: did you mean `dashboard`?
  - {name: poster, type: analysis}
-- | error[invalid-project]: `owner`
-- file: models/indented.yml
  version: 2
  groups: [{name: desk, owner: {name: Desk}}]
-- file: models/anchors.yml
anchors:
  - &lent {name: lent_on, description: The day.}
sources:
  - {name: archive, tables: [{name: slips, columns: [*lent]}]}
