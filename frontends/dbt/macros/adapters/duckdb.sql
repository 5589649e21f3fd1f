{% macro duckdb__any_value(expression) %}arbitrary({{ expression }}){% endmacro %}
{% macro duckdb__safe_cast(field, type) %} try_cast({{ field }} as {{ type }}) {% endmacro %}
{% macro duckdb__split_part(string_text, delimiter_text, part_number) %} string_split({{ string_text }}, {{ delimiter_text }})[{{ part_number }}] {% endmacro %}
{% macro duckdb__type_float() %}{{ 'DOUBLE' if adapter.behavior.duckdb_float_as_double else dbt.default__type_float() }}{% endmacro %}
{% macro duckdb__generate_series(upper_bound) %} select generate_series as generated_number from generate_series(1, {{ upper_bound }}) {% endmacro %}

{% macro duckdb__listagg(measure, delimiter_text, order_by_clause, limit_num) -%}
  {%- if limit_num %} list_aggr((array_agg({{ measure }} {{ order_by_clause or '' }}))[1:{{ limit_num }}], 'string_agg', {{ delimiter_text }})
  {%- else %} string_agg({{ measure }}, {{ delimiter_text }} {{ order_by_clause or '' }})
  {%- endif %}
{%- endmacro %}

{% macro duckdb__current_timestamp() %}now(){% endmacro %}
{% macro duckdb__current_timestamp_in_utc_backcompat() %} (now() at time zone 'utc')::timestamp {% endmacro %}
{% macro duckdb__snapshot_get_time() %}{{ current_timestamp() }}::timestamp{% endmacro %}
{% macro duckdb__date(year, month, day) %}make_date({{ year }}, {{ month }}, {{ day }}){% endmacro %}

{% macro duckdb__dateadd(datepart, interval, from_date_or_timestamp) -%}
  {%- set count = 'cast(' ~ interval ~ ' as bigint)' -%}
  {%- set multiple = {'quarter': (3, 'month'), 'week': (7, 'day')}.get(datepart | lower) -%}
  {%- if multiple %} ({{ from_date_or_timestamp }} + ({{ count }} * {{ multiple[0] }}) * interval 1 {{ multiple[1] }})
  {%- else %} ({{ from_date_or_timestamp }} + {{ count }} * interval 1 {{ datepart | lower }})
  {%- endif %}
{%- endmacro %}

{% macro duckdb__datediff(first_date, second_date, datepart) -%}
  {%- if datepart == 'week' %} ({{ datediff(first_date, second_date, 'day') }} // 7 + {{ dbt._week_boundary(
      first_date, second_date, "date_part('dow', (" ~ first_date ~ ')::timestamp)', "date_part('dow', (" ~ second_date ~ ')::timestamp)') }})
  {%- else %} (date_diff('{{ datepart }}', {{ first_date }}::timestamp, {{ second_date }}::timestamp))
  {%- endif %}
{%- endmacro %}

{% macro duckdb__last_day(date, datepart) -%}
  {{ dbt._day_before_next(date, datepart, 'month', '3') if datepart == 'quarter' else dbt.default_last_day(date, datepart) }}
{%- endmacro %}
