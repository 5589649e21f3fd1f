-- A mistake in an arm that this target or these variables do not take is a warning that names the condition.
-- project: dbt
-- vars: {region: us}
-- file: models/boats.sql
select 1 as boat_id, 12 as berths
-- file: models/by_target.sql
select boat_id from {{ ref('boats') }}
{% if target.name == 'prod' %}
where berts > 4
--    ^^^^^ warning[unknown-column]: no column `berts` in scope, when `target.name == 'prod'` is true
--    = help: did you mean `berths`?
{% endif %}
-- relation by_target: status: complete; names: boat_id; sql: select boat_id from "analytics"."dbt_dev"."boats"
-- file: models/by_variable.sql
{% set region = var('region') | lower %}
select boat_id
{% if region == 'us' %}
  , berths
{% elif region in ['eu', 'uk'] %}
  , cabins
-- | warning[unknown-column]: when `region in ['eu', 'uk']` is true
{% else %}
  , decks
-- | warning[unknown-column]: when `region in ['eu', 'uk']` is false
{% endif %}
from {{ ref('boats') }}
-- relation by_variable: status: complete; names: boat_id, berths
-- file: models/two_settings.sql
select boat_id from {{ ref('boats') }}
{% if var('audit', false) and env_var('HARBOUR', 'none') != 'none' %}
  {% if var('depth', 0) > 2 %} where keel > 2 {% endif %}
-- | warning[unknown-column]: `keel`
{% endif %}
-- file: models/comma.sql
select boat_id {% if var('wide', false) %} berths size {% endif %} from {{ ref('boats') }}
-- | warning[syntax-error]: when `var('wide', false)` is true
-- file: macros/limited.sql
{% macro limited() %}{% if flags.FULL_REFRESH %}where launched is null{% endif %}{% endmacro %}
-- file: models/in_macro.sql
select boat_id from {{ ref('boats') }} {{ limited() }}
-- | warning[unknown-column]: `launched`
-- file: models/no_macro.sql
select 1 as id {% if var('wide', false) %}, {{ widht() }} as width {% endif %}
-- | warning[template-error]: `widht` is undefined, when
-- file: models/incremental.sql
{{ config(materialized='incremental') }}
select boat_id from {{ ref('boats') }}
{% if is_incremental() and var('catch_up', false) %}
where boat_id > (select max(t.boat) from {{ this }} as t)
-- | warning[unknown-column]: `boat`
{% endif %}
-- file: models/also_this_run.sql
{{ config(materialized='incremental') }}
select boat_id from {{ ref('boats') }}
{% if var('narrow', false) or is_incremental() %} where beam < 3 {% endif %}
-- | error[unknown-column]: `beam`
-- file: models/misspelt_ref.sql
select 1 as id {% if target.name == 'prod' %} from {{ ref('boast') }} {% endif %}
-- | warning[unknown-ref]
