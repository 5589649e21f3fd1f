{% macro postgres__any_value(expression) %}min({{ expression }}){% endmacro %}
{% macro postgres__equals(expr1, expr2) %}{{ dbt._equals_by_operator(expr1, expr2) }}{% endmacro %}
{% macro postgres__split_part(string_text, delimiter_text, part_number) %}{{ dbt._split_part_from_start(string_text, delimiter_text, part_number) }}{% endmacro %}

{% macro postgres__listagg(measure, delimiter_text, order_by_clause, limit_num) -%}
  {%- if limit_num %} array_to_string((array_agg({{ measure }} {{ order_by_clause or '' }}))[1:{{ limit_num }}], {{ delimiter_text }})
  {%- else %} string_agg({{ measure }}, {{ delimiter_text }} {{ order_by_clause or '' }})
  {%- endif %}
{%- endmacro %}

{% macro postgres__current_timestamp() %}now(){% endmacro %}
{% macro postgres__current_timestamp_in_utc_backcompat() %} (current_timestamp at time zone 'utc')::timestamp {% endmacro %}
{% macro postgres__snapshot_get_time() %}{{ current_timestamp() }}::timestamp without time zone{% endmacro %}

{% macro postgres__dateadd(datepart, interval, from_date_or_timestamp) %} {{ from_date_or_timestamp }} + ((interval '1 {{ datepart }}') * ({{ interval }})) {% endmacro %}

{# A part's boundaries are those of a larger part, scaled, plus the change in the part's own field. #}
{% macro postgres__datediff(first_date, second_date, datepart) -%}
  {%- set as_date = "date_part('{}', ({})::date)" -%}
  {%- set as_time = "date_part('{}', ({})::timestamp)" -%}
  {%- set whole = 'floor(' ~ as_time ~ ')' -%}
  {%- set larger = {
      'quarter': ('year', 4, as_date), 'month': ('year', 12, as_date), 'hour': ('day', 24, as_time), 'minute': ('hour', 60, as_time),
      'second': ('minute', 60, whole), 'millisecond': ('minute', 60000, whole), 'microsecond': ('minute', 60000000, whole)}.get(datepart) -%}
  {%- if larger %} ({{ datediff(first_date, second_date, larger[0]) }} * {{ larger[1] }}
    + {{ larger[2].format(datepart, second_date) }} - {{ larger[2].format(datepart, first_date) }})
  {%- elif datepart == 'year' %} ({{ as_date.format('year', second_date) }} - {{ as_date.format('year', first_date) }})
  {%- elif datepart == 'day' %} (({{ second_date }})::date - ({{ first_date }})::date)
  {%- elif datepart == 'week' %} ({{ datediff(first_date, second_date, 'day') }} / 7
    + {{ dbt._week_boundary(first_date, second_date, as_time.format('dow', first_date), as_time.format('dow', second_date)) }})
  {%- else %}{{ exceptions.raise_compiler_error('`datediff` cannot count in `' ~ datepart ~ '` on postgres') }}
  {%- endif %}
{%- endmacro %}

{% macro postgres__last_day(date, datepart) -%}
  {{ dbt._day_before_next(date, datepart, 'month', '3') if datepart == 'quarter' else dbt.default_last_day(date, datepart) }}
{%- endmacro %}

{% macro postgres__information_schema_name(database) %}information_schema{% endmacro %}
