-- The body of a loop over the warehouse's values is checked. The columns are known if more rounds add none.
-- project: dbt
-- file: macros/asked.sql
{% macro asked() %}{{ return(run_query('select 1').columns[0].values() if execute else []) }}{% endmacro %}
{% macro numbers(most) %}
with bit as (select 0 as b union all select 1),
sums as (
  select {% for i in range(most) %} b{{ i }}.b * {{ 2 ** i }} {{ '+' if not loop.last }} {% endfor %} as n
  from {% for i in range(most) %} bit as b{{ i }} {{ ',' if not loop.last }} {% endfor %}
)
select n from sums where n < {{ most }}
{% endmacro %}
-- file: models/boats.sql
select 1 as boat_id, 12 as berths, 'ketch' as rig
-- file: models/listed.sql
select boat_id from {{ ref('boats') }}
where rig in ({% for rig in asked() %}'{{ rig }}'{{ ',' if not loop.last }}{% endfor %})
-- relation listed: status: complete; names: boat_id
-- file: models/spine.sql
{{ numbers(asked() | length) }}
-- relation spine: status: complete; columns: n INTEGER
-- file: models/pivot.sql
select
{% for rig in asked() %}
  sum(case when rigg = '{{ rig }}' then berths end) as {{ rig }}_berths,
--              ^^^^ error[unknown-column]: no column `rigg` in scope, in the loop over `asked()`
{% endfor %}
  count(*) as boats
from {{ ref('boats') }}
-- file: models/numbered.sql
select {% for rig in asked() %} 1 as rig_{{ loop.index }}, {% endfor %} 0 as other
-- relation numbered: status: partial warehouse-call; open: true
-- file: models/later_round.sql
with wide as (select {% for i in range(asked() | length) %} 1 as c{{ i }}, {% endfor %} 0 as other)
select c5, other from wide
-- relation later_round: status: partial warehouse-call
-- file: models/counted_keys.sql
select {% for rig in asked() %} berths, {% endfor %} count(*) as boats from {{ ref('boats') }} group by 1, 2, 3
-- relation counted_keys: status: partial warehouse-call
