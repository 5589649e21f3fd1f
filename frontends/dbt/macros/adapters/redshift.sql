{# Redshift inherits from postgres, so it also names the defaults that it goes back to. #}

{% macro redshift__array_construct(inputs, data_type) %}array({{ inputs | join(' , ') }}){% endmacro %}
{% macro redshift__array_concat(array_1, array_2) %}array_concat({{ array_1 }}, {{ array_2 }}){% endmacro %}
{% macro redshift__array_append(array, new_element) %}{{ array_concat(array, array_construct([new_element])) }}{% endmacro %}
{% macro redshift__cast_bool_to_text(field) %}case when {{ field }} is true then 'true' when {{ field }} is false then 'false' end::text{% endmacro %}
{% macro redshift__length(expression) %} len({{ expression }}){% endmacro %}
{% macro redshift__split_part(string_text, delimiter_text, part_number) %}{{ dbt.postgres__split_part(string_text, delimiter_text, part_number) }}{% endmacro %}
{% macro redshift__information_schema_name(database) %}{{ dbt.postgres__information_schema_name(database) }}{% endmacro %}

{% macro redshift__listagg(measure, delimiter_text, order_by_clause, limit_num) -%}
  {%- set everything = dbt.default__listagg(measure, delimiter_text, order_by_clause, none) -%}
  {%- if limit_num -%}
    {%- set delimiter = modules.re.sub('([\\\\^$.|?*+()\\[\\]{}])', '\\\\\\\\\\1', delimiter_text | trim("'")) %}
    regexp_substr({{ everything }}, '([^{{ delimiter }}]+{{ delimiter }}){1,{{ limit_num - 1 }}}[^{{ delimiter }}]+')
  {%- else %}{{ everything }}
  {%- endif %}
{%- endmacro %}

{% macro redshift__current_timestamp() %}getdate(){% endmacro %}
{% macro redshift__current_timestamp_backcompat() %}getdate(){% endmacro %}
{% macro redshift__current_timestamp_in_utc_backcompat() %}getdate(){% endmacro %}
{% macro redshift__snapshot_get_time() %}{{ current_timestamp() }}::timestamp{% endmacro %}
{% macro redshift__dateadd(datepart, interval, from_date_or_timestamp) %}{{ dbt.default__dateadd(datepart, interval, from_date_or_timestamp) }}{% endmacro %}
{% macro redshift__datediff(first_date, second_date, datepart) %}{{ dbt.default__datediff(first_date, second_date, datepart) }}{% endmacro %}
{% macro redshift__last_day(date, datepart) %}{{ dbt.default_last_day(date, datepart) }}{% endmacro %}
