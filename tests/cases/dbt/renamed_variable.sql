-- A variable that nothing sets is an error if the project sets one that is all but spelt the same.
-- project: dbt
-- file: dbt_project.yml
name: shop
vars: {start_date: '2024-01-01', lookback_days: 3, cohort_a: 1, min_size: 2, tier_1: 5}
-- file: models/renamed.sql
select '{{ var('startDate') }}' as a,
-- | error[unset-variable]: `startDate`
-- = help: did you mean `start_date`?
  '{{ var('lookback_day') }}' as b,
-- | error[unset-variable]: `lookback_day`
  {{ var('lookbak_days', 7) }} as c
-- file: models/siblings.sql
select '{{ var('cohort_b') }}' as a,
-- | warning[unset-variable]
  '{{ var('max_size') }}' as b,
-- | warning[unset-variable]
  '{{ var('tier_2') }}' as c,
-- | warning[unset-variable]
  '{{ var('end_date') }}' as d
-- | warning[unset-variable]
