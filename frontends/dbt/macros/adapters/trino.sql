{% macro trino__any_value(expression) %}min({{ expression }}){% endmacro %}
{% macro trino__array_construct(inputs, data_type) %}{{ 'array[' ~ inputs | join(' , ') ~ ']' if inputs else 'null' }}{% endmacro %}
{% macro trino__array_concat(array_1, array_2) %}concat({{ array_1 }}, {{ array_2 }}){% endmacro %}
{% macro trino__array_append(array, new_element) %}{{ array_concat(array, array_construct([new_element])) }}{% endmacro %}
{% macro trino__hash(field) %}lower(to_hex(md5(to_utf8(cast({{ field }} as varchar))))){% endmacro %}
{% macro trino__safe_cast(field, type) %} try_cast({{ field }} as {{ type }}) {% endmacro %}
{% macro trino__split_part(string_text, delimiter_text, part_number) %}{{ dbt._split_part_from_start(string_text, delimiter_text, part_number) }}{% endmacro %}

{% macro trino__right(string_text, length_expression) %} case when {{ length_expression }} = 0 then '' else substr({{ string_text }}, -1 * ({{ length_expression }})) end{% endmacro %}

{% macro trino__listagg(measure, delimiter_text, order_by_clause, limit_num) -%}
  {%- set items = 'array_agg(' ~ measure ~ ' ' ~ (order_by_clause or '') ~ ')' -%}
  array_join({{ 'slice(' ~ items ~ ', 1, ' ~ limit_num ~ ')' if limit_num else items }}, {{ delimiter_text }})
{%- endmacro %}

{% macro trino__type_float() %}double{% endmacro %}
{% macro trino__type_numeric() %}decimal(28, 6){% endmacro %}
{% macro trino__type_string() %}varchar{% endmacro %}

{% macro trino__current_timestamp() %}current_timestamp{% endmacro %}
{% macro trino__dateadd(datepart, interval, from_date_or_timestamp) %}date_add('{{ datepart }}', {{ interval }}, {{ from_date_or_timestamp }}){% endmacro %}
{% macro trino__datediff(first_date, second_date, datepart) %}{{ dbt._datediff_by_fields(first_date, second_date, datepart) }}{% endmacro %}

{% macro trino__date_spine(datepart, start_date, end_date) -%}
  {{ dbt._spine(datepart, dbt.get_intervals_between(start_date, end_date, datepart), 'cast(' ~ start_date ~ ' as date)', 'cast(' ~ end_date ~ ' as date)') }}
{%- endmacro %}
