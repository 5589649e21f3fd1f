{# dbt's own generic tests. Each gives the rows that fail it. #}

{% macro get_where_subquery(relation) %}{{ return(adapter.dispatch('get_where_subquery', 'dbt')(relation)) }}{% endmacro %}
{% macro default__get_where_subquery(relation) %}
  {%- set condition = config.get('where') -%}
  {{ return('(select * from ' ~ relation ~ ' where ' ~ condition ~ ') dbt_subquery' if condition else relation) }}
{% endmacro %}

{% test not_null(model, column_name) %}{{ adapter.dispatch('test_not_null', 'dbt')(model, column_name) }}{% endtest %}
{% macro default__test_not_null(model, column_name) -%}
  select {{ column_name }} from {{ model }} where {{ column_name }} is null
{%- endmacro %}

{% test unique(model, column_name) %}{{ adapter.dispatch('test_unique', 'dbt')(model, column_name) }}{% endtest %}
{% macro default__test_unique(model, column_name) -%}
  select {{ column_name }} as unique_field, count(*) as n_records from {{ model }}
  where {{ column_name }} is not null group by 1 having count(*) > 1
{%- endmacro %}

{% test accepted_values(model, column_name, values, quote=true) -%}
  {{ adapter.dispatch('test_accepted_values', 'dbt')(model, column_name, values, quote) }}
{%- endtest %}
{% macro default__test_accepted_values(model, column_name, values, quote=true) -%}
  {%- set mark = "'" if quote else '' -%}
  select * from (select {{ column_name }} as value_field, count(*) as n_records from {{ model }} group by 1) counted
  where value_field not in ({% for each in values %}{{ mark }}{{ each }}{{ mark }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}

{% test relationships(model, column_name, to, field) -%}
  {{ adapter.dispatch('test_relationships', 'dbt')(model, column_name, to, field) }}
{%- endtest %}
{% macro default__test_relationships(model, column_name, to, field) -%}
  select from_field from (select {{ column_name }} as from_field from {{ model }}) child
  left join (select {{ field }} as to_field from {{ to }}) parent on from_field = to_field
  where from_field is not null and to_field is null
{%- endmacro %}
