-- Accepted values and units follow a column into other models.
-- project: dbt
-- file: models/schema.yml
sources:
  - name: raw
    tables:
      - name: fees
        columns:
          - {name: kind, data_tests: [{accepted_values: {arguments: {values: [fixed, monthly]}}}]}
          - {name: state, data_tests: [{accepted_values: {arguments: {values: [open]}, config: {severity: warn}}}]}
          - {name: fee, data_type: integer, config: {meta: {unit: cents}}}
          - {name: tip, data_type: integer, meta: {unit: Cents}}
          - {name: tax, data_type: integer, config: {meta: {unit: dollars}}}
-- file: models/staged.sql
select kind as plan, upper(kind) as loud, state, sum(fee) as fees, max(tip) as tip, sum(tax) as taxes
from {{ source('raw', 'fees') }} group by all
-- file: models/slips.sql
select fees + taxes as total, coalesce(tip, taxes) as extra, case plan when 'fixed' then 1 when 'montly' then 2 end as rank
--     ^^^^^^^^^^^^ warning[mixed-units]: `+` mixes cents with dollars
--                            ^^^^^^^^^^^^^^^^^^^^ warning[mixed-units]: `coalesce` mixes cents with dollars
--                                                                                              ^^^^^^^^ warning[unaccepted-value]: `plan` is never `'montly'`, if its `accepted_values` test passes
from {{ ref('staged') }} where plan <> 'yearly'
--                                     ^^^^^^^^ warning[unaccepted-value]: `plan` is never `'yearly'`, if its `accepted_values` test passes
-- file: models/near_misses.sql
with plans as (select plan from {{ ref('staged') }} union all select 'yearly')
select fees + tip as cents, fees / 100 + taxes as dollars from {{ ref('staged') }} staged, plans p
where loud = 'FIXED' and state = 'closed' and p.plan = 'yearly' and staged.plan in ('fixed', 'weekly')
