-- Only `dbt source freshness` runs a source's freshness SQL, so a fault there is a warning. A function's body sees its arguments.
-- project: dbt
-- file: headwater.yml
complete_sources: [desk]
-- file: models/sources.yml
sources:
  - name: desk
    tables:
      - name: slips
        config:
          loaded_at_field: loaded_on
-- | warning[unknown-column]: `loaded_on`
          freshness: {warn_after: {count: 2, period: day}}
        columns: [{name: loaded_at, data_type: timestamp}]
-- file: functions/fee.sql
days * rate
--     ^^^^ error[unknown-column]: `rate`
-- file: functions/schema.yml
functions:
  - name: fee
    arguments: [{name: days, data_type: integer}]
    returns: {data_type: double}
-- file: models/fees.sql
select {{ function('fee') }}(14) as fee
-- relation fees: columns: fee DOUBLE
