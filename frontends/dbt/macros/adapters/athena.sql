{# Athena runs Trino's SQL, but its adapter inherits none of Trino's macros. #}

{% macro athena__any_value(expression) %}arbitrary({{ expression }}){% endmacro %}
{% macro athena__array_append(array, new_element) %}{{ array }} || {{ new_element }}{% endmacro %}
{% macro athena__array_concat(array_1, array_2) %}{{ array_1 }} || {{ array_2 }}{% endmacro %}
{% macro athena__equals(expr1, expr2) %}{{ dbt._equals_by_operator(expr1, expr2) }}{% endmacro %}
{% macro athena__hash(field) %}lower(to_hex(md5(to_utf8(cast({{ field }} as varchar))))){% endmacro %}
{% macro athena__safe_cast(field, type) %} try_cast({{ field }} as {{ type }}) {% endmacro %}

{% macro athena__array_construct(inputs, data_type) -%}
  {%- set items = 'array[' ~ inputs | join(' , ') ~ ']' -%}
  {{ items if inputs else safe_cast(items, 'array(' ~ data_type ~ ')') }}
{%- endmacro %}

{% macro athena__right(string_text, length_expression) %} case when {{ length_expression }} = 0 then '' else substr({{ string_text }}, -1 * ({{ length_expression }})) end{% endmacro %}

{% macro athena__listagg(measure, delimiter_text, order_by_clause, limit_num) -%}
  {%- set items = 'array_agg(' ~ measure ~ ' ' ~ (order_by_clause or '') ~ ')' -%}
  array_join({{ 'slice(' ~ items ~ ', 1, ' ~ limit_num ~ ')' if limit_num else items }}, {{ delimiter_text }})
{%- endmacro %}

{% macro athena__type_float() %}DOUBLE{% endmacro %}
{% macro athena__type_int() %}INTEGER{% endmacro %}
{% macro athena__type_numeric() %}DECIMAL(38,6){% endmacro %}
{% macro athena__type_string() %}VARCHAR{% endmacro %}

{% macro athena__current_timestamp() %}{{ cast_timestamp('now()') }}{% endmacro %}
{% macro athena__dateadd(datepart, interval, from_date_or_timestamp) %}date_add('{{ datepart }}', {{ interval }}, {{ from_date_or_timestamp }}){% endmacro %}
{% macro athena__datediff(first_date, second_date, datepart) %}{{ dbt._datediff_by_fields(first_date, second_date, datepart) }}{% endmacro %}

{% macro end_of_time() %}{{ return(adapter.dispatch('end_of_time')()) }}{% endmacro %}
{% macro athena__end_of_time() %}cast('9999-01-01' AS timestamp){% endmacro %}

{# An Iceberg table stores microseconds. #}
{% macro cast_timestamp(timestamp_col) -%}
  {%- set is_iceberg = model.config.table_type == 'iceberg' and model.config.materialized not in ('view', 'ephemeral') -%}
  cast({{ timestamp_col }} as timestamp{{ '(6)' if is_iceberg }})
{%- endmacro %}
