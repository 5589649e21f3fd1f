-- project: dbt
-- file: headwater.yml
rules: {unused-column: warning}
overrides: [{paths: models/marts/, rules: {undocumented-column: info}}]
-- file: models/schema.yml
models: [{name: total, columns: [{name: total, description: The sum.}, {name: n}]}]
exposures: [{name: board, type: dashboard, owner: {name: Finance}, depends_on: ["ref('shown')"]}]
-- file: models/fees.sql
select 1 as id, 2 as fee, 3 as spare, 4 as tested
--                             ^^^^^ warning[unused-column]: nothing in the project reads `fees.spare`
-- file: models/shown.sql
select 1 as id, 2 as spare
-- file: models/marts/total.sql
with fees as (select * from {{ ref('fees') }})
select sum(fee) as total, count(*) as n from fees join {{ ref('shown') }} using (id)
--                                    ^ info[undocumented-column]: `total.n` has no description
-- file: tests/positive.sql
select tested from {{ ref('fees') }} where tested < 0
