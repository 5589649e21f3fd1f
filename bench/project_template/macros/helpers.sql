{% macro cents_to_amount(cents) -%}
    {{ return(adapter.dispatch('cents_to_amount', 'generated')(cents)) }}
{%- endmacro %}

{% macro default__cents_to_amount(cents) -%}
    cast({{ cents }} / 100.0 as decimal(18, 2))
{%- endmacro %}

{% macro clean_text(column) -%}
    nullif(lower(trim({{ column }})), '')
{%- endmacro %}

{% macro safe_divide(numerator, denominator) -%}
    ({{ numerator }}) / nullif({{ denominator }}, 0)
{%- endmacro %}

{% macro surrogate_key(columns) -%}
    {%- set parts = [] -%}
    {%- for column in columns -%}
        {%- do parts.append("coalesce(cast(" ~ column ~ " as " ~ dbt.type_string() ~ "), '')") -%}
    {%- endfor -%}
    md5({{ parts | join(" || '-' || ") }})
{%- endmacro %}

{# Creates every source as an empty table, so that dbt can build the project. #}
{% macro create_sources() %}
    {% for table in (graph.sources.values() if execute else []) %}
        create schema if not exists {{ table.schema }};
        create or replace table {{ table.relation_name }} (
            {%- for column in table.columns.values() %}
            {{ column.name }} {{ column.data_type }}{{ ',' if not loop.last }}
            {%- endfor %}
        );
    {% endfor %}
{% endmacro %}
