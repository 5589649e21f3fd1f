-- An unknown table or function is an error where its name was surely meant for a CTE or for Jinja.
-- project: dbt
-- file: macros/stamped.sql
{% macro stamped(cte) %}select *, current_date as built_on from {{ cte }}{% endmacro %}
-- file: models/boats.sql
select 1 as boat_id
-- file: models/renamed.sql
with harbour_boats as (select * from {{ ref('boats') }}),
counted as (select count(*) as n from moored_boats)
--                                    ^^^^^^^^^^^^ error[unknown-table]
--                                    = help: did you mean `harbour_boats`?
select * from counted
-- file: models/misspelt_once.sql
with moored as (select * from {{ ref('boats') }})
select * from moored union all select * from morred
--                                           ^^^^^^ error[unknown-table]
-- file: models/through_macro.sql
with joined as (select * from {{ ref('boats') }})
{{ stamped('final') }}
-- | error[unknown-table]: `final`
-- = help: did you mean `joined`?
-- file: models/too_early.sql
with first as (select * from second), second as (select * from {{ ref('boats') }})
--                           ^^^^^^ error[unknown-table]
select * from first union all select * from second
-- file: models/on_the_search_path.sql
with moored as (select * from {{ ref('boats') }})
select moored.boat_id from moored, tide_tables
--                                 ^^^^^^^^^^^ warning[unknown-table]
-- file: models/wrapped.sql
with tide as (select * from tides)
--                          ^^^^^ warning[unknown-table]
select b.boat_id from tide, {{ ref('boats') }} as b, tides
--                                                   ^^^^^ warning[unknown-table]
-- file: models/no_braces.sql
select * from ref('boats')
--            ^^^ error[unknown-function]
--            = help: `{{ ref('boats') }}`
-- file: models/own_function.sql
select source(boat_id) as origin from {{ ref('boats') }}
--     ^^^^^^ warning[unknown-function]
