-- The arms that other settings take, where nothing is wrong with them or nothing can be told.
-- project: dbt
-- file: models/boats.sql
select 1 as boat_id {% if var('with_crew', false) %}, 3 as crew {% endif %}
-- file: models/passed_on.sql
select * from {{ ref('boats') }}
-- file: models/same_switch_upstream.sql
select boat_id {% if var('with_crew', false) %}, crew {% endif %} from {{ ref('passed_on') }}
-- file: models/arms_that_go_together.sql
{% if var('flagged', false) %} with flags as (select 1 as boat_id, 'NO' as flag) {% endif %}
select b.boat_id {% if not var('flagged', false) %}, '' as flag {% else %}, f.flag {% endif %}
from {{ ref('boats') }} as b {% if var('flagged', false) %} join flags as f using (boat_id) {% endif %}
-- file: models/printed_value.sql
select boat_id {% if var('extra', []) %}, {{ var('extra') | join(', ') }} {% endif %} from {{ ref('boats') }}
{% if var('most', none) is not none %} limit {{ var('most') }} {% endif %}
-- file: models/other_adapter.sql
select
{% if target.type == 'bigquery' and var('wide', false) %} safe_cast(`boat id` as int64)
{% elif var('warehouse', 'duckdb') == 'snowflake' %} details:id::number
{% elif target.name == 'ci_redshift' %} getdate()
{% else %} boat_id {% endif %} as id
from {{ ref('boats') }}
-- file: models/legacy_boats.sql
{{ config(enabled=var('legacy', false)) }}
select 1 as hull
-- file: models/refs_of_its_own.sql
{% if var('legacy', false) %}
select hull as boat_id from {{ ref('legacy_boats') }} cross join {{ ref('supplied_by_another_team') }}
{% else %}
select boat_id from {{ ref('boats') }}
{% endif %}
-- file: models/raises.sql
{% if target.name == 'prod' %}{{ exceptions.raise_compiler_error('not for production') }}{% endif %}
select 1 as id
-- file: models/emptied.sql
{{ config(enabled=var('wanted', true)) }}
{% if var('wanted', true) %} select 1 as id {% else %} -- nothing
{% endif %}
