-- Each arm that the warehouse may choose is checked. Arms that agree on their columns give the model those.
-- project: dbt
-- file: macros/asked.sql
{% macro asked(question) %}{{ return(run_query(question).rows[0][0] if execute else 0) }}{% endmacro %}
{% macro berths_or_none() %}
  {% if not asked('select 1') %}{{ return('0') }}{% endif %} berths
{% endmacro %}
-- file: models/boats.sql
select 1 as boat_id, 12 as berths, 'Ada' as name
-- file: models/agree.sql
{% if asked('select 1') > 0 %}
select boat_id, berths as size, name from {{ ref('boats') }}
{% else %}
select boat_id, boat_id as size, 0 as name from {{ ref('boats') }}
{% endif %}
-- relation agree: status: complete; columns: boat_id INTEGER | size INTEGER | name unknown; sql: __unknown__
-- column agree.size: lineage: boats.berths, boats.boat_id
-- file: models/reader.sql
select sise from {{ ref('agree') }}
--     ^^^^ error[unknown-column]
-- file: models/disagree.sql
select boat_id {% if asked('select 1') %}, berths {% endif %} from {{ ref('boats') }}
-- relation disagree: status: partial warehouse-call; open: true
-- file: models/third_arm.sql
{% set size = asked('select 1') %}
select {% if size == 1 %} 1 {% elif size == 2 %} berths {% else %} boat_id {% endif %} as n from {{ ref('boats') }}
-- column third_arm.n: lineage: boats.berths, boats.boat_id
-- relation third_arm: status: complete
-- file: models/early_return.sql
select {{ berths_or_none() }} as n from {{ ref('boats') }}
-- relation early_return: status: complete; names: n
-- file: models/keeps_itself.sql
{{ config(materialized='table') }}
{% if asked('select 1') %} select boat_id from {{ ref('boats') }} {% else %} select * from {{ this }} {% endif %}
-- relation keeps_itself: status: complete; names: boat_id; open: false
-- file: models/mistake.sql
{% if asked('select 1') == 1 %}
select 0 as boat_id
{% else %}
select boat_id from {{ ref('boats') }} as a cross join {{ ref('boats') }} as b
--     ^^^^^^^ error[ambiguous-column]: when `asked('select 1') == 1` is false
{% endif %}
-- file: models/two_conditions.sql
select boat_id from {{ ref('boats') }} where true
{% if asked('select 1') %} and berths > 1 {% endif %}
{% if asked('select 2') %} and bunks > 1 {% endif %}
-- | warning[unknown-column]: when `asked('select 2')` is true
-- relation two_conditions: status: partial warehouse-call
-- file: models/never_together.sql
{% set kind = asked('select 1') %}
select boat_id {% if kind == 1 %}, 1 as n {% endif %} {% if kind == 2 %}, 2 as n {% endif %} from {{ ref('boats') }}
{% if kind == 1 %} where berths > 1 {% endif %} {% if kind == 2 %} where berths > 2 {% endif %}
-- relation never_together: status: partial warehouse-call
-- file: models/unset.sql
select {% if var('never_set') %} bunks {% else %} berths {% endif %} as n from {{ ref('boats') }}
--           ^^^^^^^^^^^^^^^^ warning[unset-variable]
--                               ^^^^^ warning[unknown-column]
-- relation unset: status: partial unset-variable
-- file: models/past_the_bound.sql
{% set n = asked('select 1') %}
select {% if n == 1 %}1{% elif n == 2 %}2{% elif n == 3 %}3{% elif n == 4 %}4{% elif n == 5 %}5
{% elif n == 6 %}6{% elif n == 7 %}7{% elif n == 8 %}8{% else %}9{% endif %} as n
-- relation past_the_bound: status: partial warehouse-call
