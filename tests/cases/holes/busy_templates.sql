-- Valid models with Jinja in every position. holes_test.cpp makes each tag and block of them unknown in turn.
-- dialect: duckdb, postgres, trino, snowflake, bigquery, databricks, redshift
-- project: dbt
-- vars: {kinds: [pear, plum], detailed: true, least: 2, order_column: crates}
-- file: macros/helpers.sql
{% macro share(part, whole) %}{{ part }} * 1.0 / nullif({{ whole }}, 0){% endmacro %}
{% macro columns_of(prefix, names) -%}
  {%- for name in names %} {{ prefix }}.{{ name }}{{ ',' if not loop.last }}{% endfor %}
{%- endmacro %}
{% macro ranked(by) %}row_number() {{ window(by) }}{% endmacro %}
{% macro window(by) %}over (partition by kind {% if by %}order by {{ by }}{% endif %}){% endmacro %}
{% macro all_of(name) %}select * from {{ ref(name) }}{% endmacro %}
-- file: models/trees.sql
select 1 as tree_id, 7 as plot_id, 'pear' as kind, 5 as crates
{% for kind in var('kinds') -%}
union all select {{ loop.index }}, 7, '{{ kind }}', {{ loop.index * 2 }}
{% endfor %}
-- file: models/plots.sql
select 7 as plot_id, 'north' as plot, cast(3 as {{ dbt.type_int() }}) as acres
-- file: models/copy.sql
{{ all_of('trees') }}
-- file: models/wide.sql
{% set kinds = var('kinds') %}
with counted as (
    select
        plot_id,
        {% for kind in kinds -%}
        sum(case when kind = '{{ kind }}' then crates else 0 end) as {{ kind }}_crates,
        {% endfor -%}
        sum(crates) as crates
    from {{ ref('trees') }}
    {{ dbt.group_by(1) if false else 'group by 1' }}
)
select plot_id, pear_crates, {{ share('plum_crates', 'crates') }} as plum_share from counted
-- file: models/joined.sql
select
    t.tree_id -- the key
    {%- if var('detailed') %}
    , p.plot
    , q.acres
    {%- endif %}
    , {{ columns_of('t', ['kind', 'crates']) }}
from {{ ref('trees') }} {{ 'as t' }}
join {{ ref('plots') }} as p on p.plot_id {{ '= t.plot_id' }}
join {{ ref('wide') }} as w on w.plot_id = t.plot_id
{%- if var('detailed') %}
left join {{ ref('plots') }} as q on q.plot_id = p.plot_id
{%- endif %}
where t.kind is not null
{%- if var('least') %} and t.crates >= {{ var('least') }}{% endif %}
-- file: models/aliased.sql
select t.tree_id, plot
from {{ ref('trees') }} t
{%- if var('detailed') %} join {{ ref('plots') }} p on p.plot_id = t.plot_id{% endif %}
-- file: models/headless.sql
with picked as (select * from {{ ref('trees') }})
{% if var('detailed') %}select crates as cargo {% else %}select 0 as cargo {% endif %}from picked
-- file: models/cargoes.sql
select h.cargo from {{ ref('headless') }} as h
-- file: models/labelled.sql
select
    {% if var('detailed') %}plot, acres,{% endif %}
    'tree' as label,
    {% if var('detailed') -%} kind, {%- else -%} null as kind, {%- endif -%}
    case
        {% for kind in var('kinds') %}when kind = '{{ kind }}' then {{ loop.index }} {% endfor %}
        else 0
    end as rank_of_kind,
    coalesce({% if var('detailed') %}crates, {% endif %}0) as crates,
    {{ ranked(var('order_column')) }} as place
{% if var('detailed') %}from {{ ref('joined') }}{% else %}from {{ ref('trees') }}{% endif %}
-- file: models/stacked.sql
with {% if var('detailed') %}named as (select plot, acres from {{ ref('labelled') }}),{% endif %}
both_kinds as (
    select {% if var('detailed') %}plot, acres, {% endif %}'a' as side from named
    union all
    select {{ columns_of('p', ['plot', 'acres']) }}, 'b' from {{ ref('plots') }} as p
)
select plot, {% if var('detailed') %}side, {% endif %}max(acres) as acres
from both_kinds
where plot in ({% for plot in ['north', 'south'] %}'{{ plot }}'{{ ', ' if not loop.last }}{% endfor %})
group by 1, 2
{% if var('least') %}having count(*) >= {{ var('least') }}{% endif %}
order by {{ 3 }}
-- relation stacked: status: complete; open: false
