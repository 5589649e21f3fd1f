{# dbt's macros for dates, times and series. #}

{% macro current_timestamp() %}{{ adapter.dispatch('current_timestamp', 'dbt')() }}{% endmacro %}
{% macro default__current_timestamp() %}current_timestamp(){% endmacro %}

{% macro current_timestamp_backcompat() %}{{ return(adapter.dispatch('current_timestamp_backcompat', 'dbt')()) }}{% endmacro %}
{% macro default__current_timestamp_backcompat() %} current_timestamp::timestamp {% endmacro %}

{% macro current_timestamp_in_utc_backcompat() %}{{ return(adapter.dispatch('current_timestamp_in_utc_backcompat', 'dbt')()) }}{% endmacro %}
{% macro default__current_timestamp_in_utc_backcompat() %}{{ dbt.current_timestamp_backcompat() }}{% endmacro %}

{% macro snapshot_get_time() %}{{ adapter.dispatch('snapshot_get_time', 'dbt')() }}{% endmacro %}
{% macro default__snapshot_get_time() %}{{ current_timestamp() }}{% endmacro %}

{% macro date(year, month, day) %}{{ return(adapter.dispatch('date', 'dbt')(year, month, day)) }}{% endmacro %}
{% macro default__date(year, month, day) %}to_date('{{ modules.datetime.date(year, month, day) }}', 'YYYY-MM-DD'){% endmacro %}

{% macro date_trunc(datepart, date) %}{{ return(adapter.dispatch('date_trunc', 'dbt')(datepart, date)) }}{% endmacro %}
{% macro default__date_trunc(datepart, date) %}date_trunc('{{ datepart }}', {{ date }}){% endmacro %}

{% macro dateadd(datepart, interval, from_date_or_timestamp) -%}
  {{ return(adapter.dispatch('dateadd', 'dbt')(datepart, interval, from_date_or_timestamp)) }}
{%- endmacro %}
{% macro default__dateadd(datepart, interval, from_date_or_timestamp) %} dateadd({{ datepart }}, {{ interval }}, {{ from_date_or_timestamp }}) {% endmacro %}

{% macro datediff(first_date, second_date, datepart) %}{{ return(adapter.dispatch('datediff', 'dbt')(first_date, second_date, datepart)) }}{% endmacro %}
{% macro default__datediff(first_date, second_date, datepart) %} datediff({{ datepart }}, {{ first_date }}, {{ second_date }}){% endmacro %}

{# What to add to the whole weeks between two dates to count the week boundaries between them. #}
{% macro _week_boundary(first, second, first_weekday, second_weekday) -%}
  case when {{ first_weekday }} <= {{ second_weekday }}
    then case when {{ first }} <= {{ second }} then 0 else -1 end
    else case when {{ first }} <= {{ second }} then 1 else 0 end end
{%- endmacro %}

{# For Trino and Athena. A part's boundaries are those of a larger part, scaled, plus the change in the part's own field. #}
{% macro _datediff_by_fields(first_date, second_date, datepart) -%}
  {%- set start, stop = 'CAST(' ~ first_date ~ ' AS TIMESTAMP)', 'CAST(' ~ second_date ~ ' AS TIMESTAMP)' -%}
  {%- set change = datepart ~ '(' ~ stop ~ ') - ' ~ datepart ~ '(' ~ start ~ ')' -%}
  {%- set in_year = {'quarter': 4, 'month': 12}.get(datepart) -%}
  {%- set larger = {'hour': ('day', 24), 'minute': ('hour', 60), 'second': ('minute', 60)}.get(datepart) -%}
  {%- if in_year %} ({{ datediff(first_date, second_date, 'year') }} * {{ in_year }}) + {{ change }}
  {%- elif larger %} ({{ datediff(first_date, second_date, larger[0]) }} * {{ larger[1] }} + {{ change }})
  {%- elif datepart == 'year' %} ({{ change }})
  {%- elif datepart == 'day' %} ((to_milliseconds((CAST({{ stop }} AS DATE) - CAST({{ start }} AS DATE)))) / 86400000)
  {%- elif datepart == 'week' %} ({{ datediff(first_date, second_date, 'day') }} / 7
    + {{ dbt._week_boundary(first_date, second_date, 'dow(' ~ start ~ ')', 'dow(' ~ stop ~ ')') }})
  {%- elif datepart == 'millisecond' %} (to_milliseconds(({{ stop }} - {{ start }})))
  {%- else %}{{ exceptions.raise_compiler_error('`datediff` cannot count in `' ~ datepart ~ '` on ' ~ target.type) }}
  {%- endif %}
{%- endmacro %}

{% macro last_day(date, datepart) %}{{ return(adapter.dispatch('last_day', 'dbt')(date, datepart)) }}{% endmacro %}
{% macro default__last_day(date, datepart) %}{{ dbt.default_last_day(date, datepart) }}{% endmacro %}
{% macro default_last_day(date, datepart) %}{{ dbt._day_before_next(date, datepart, datepart, '1') }}{% endmacro %}
{% macro _day_before_next(date, period, unit, units_in_period) -%}
  {%- set next_period = dbt.dateadd(unit, units_in_period, dbt.date_trunc(period, date)) -%}
  cast({{ dbt.dateadd('day', '-1', next_period) }} as date)
{%- endmacro %}

{# Series #}

{% macro get_powers_of_two(upper_bound) %}{{ return(adapter.dispatch('get_powers_of_two', 'dbt')(upper_bound)) }}{% endmacro %}
{% macro default__get_powers_of_two(upper_bound) %}
  {% do exceptions.raise_compiler_error('the upper bound must be positive') if upper_bound <= 0 %}
  {% for bits in range(1, 63) %}{% if 2 ** bits >= upper_bound %}{{ return(bits) }}{% endif %}{% endfor %}
{% endmacro %}

{% macro generate_series(upper_bound) %}{{ return(adapter.dispatch('generate_series', 'dbt')(upper_bound)) }}{% endmacro %}
{% macro default__generate_series(upper_bound) %}
  {%- set bits = range(dbt.get_powers_of_two(upper_bound)) %}
  with p as (select 0 as generated_number union all select 1),
  unioned as (
    select {% for bit in bits %}{{ ' + ' if bit }}p{{ bit }}.generated_number * power(2, {{ bit }}){% endfor %} + 1 as generated_number
    from {% for bit in bits %}{{ ' cross join ' if bit }}p as p{{ bit }}{% endfor %}
  )
  select * from unioned where generated_number <= {{ upper_bound }} order by generated_number
{% endmacro %}

{% macro get_intervals_between(start_date, end_date, datepart) -%}
  {{ return(adapter.dispatch('get_intervals_between', 'dbt')(start_date, end_date, datepart)) }}
{%- endmacro %}
{% macro default__get_intervals_between(start_date, end_date, datepart) %}
  {{ return(run_query('select ' ~ dbt.datediff(start_date, end_date, datepart))[0][0] if execute else 1) }}
{% endmacro %}

{% macro date_spine(datepart, start_date, end_date) %}{{ return(adapter.dispatch('date_spine', 'dbt')(datepart, start_date, end_date)) }}{% endmacro %}
{% macro default__date_spine(datepart, start_date, end_date) -%}
  {{ dbt._spine(datepart, dbt.get_intervals_between(start_date, end_date, datepart), start_date, end_date) }}
{%- endmacro %}
{% macro _spine(datepart, length, first, last) %}
  with rawdata as ({{ dbt.generate_series(length) }}),
  all_periods as (select ({{ dbt.dateadd(datepart, 'row_number() over (order by 1) - 1', first) }}) as date_{{ datepart }} from rawdata),
  filtered as (select * from all_periods where date_{{ datepart }} <= {{ last }})
  select * from filtered
{% endmacro %}

{# Dates as template values #}

{% macro py_current_timestring() %}{{ modules.datetime.datetime.now().strftime('%Y%m%d%H%M%S%f') }}{% endmacro %}

{% macro convert_datetime(date_str, date_fmt) %}
  {{ return(modules.datetime.datetime.strptime(date_str.strip(), date_fmt)) }}
{% endmacro %}

{% macro dates_in_range(start_date_str, end_date_str=none, in_fmt='%Y%m%d', out_fmt='%Y%m%d') %}
  {% set first = convert_datetime(start_date_str, in_fmt) %}
  {% set days = (convert_datetime(end_date_str or start_date_str, in_fmt) - first).days %}
  {% do exceptions.raise_compiler_error('the range of dates ends before it starts') if days < 0 %}
  {% set dates = [] %}
  {% for offset in range(days + 1) %}
    {% set day = first + modules.datetime.timedelta(days=offset) %}
    {% do dates.append(day.strftime(out_fmt) if out_fmt else day) %}
  {% endfor %}
  {{ return(dates) }}
{% endmacro %}

{% macro partition_range(raw_partition_date, date_fmt='%Y%m%d') %}
  {% set ends = (raw_partition_date | string).split(',') %}
  {% do exceptions.raise_compiler_error('a partition range is one date, or two with a comma between them') if ends | length > 2 %}
  {{ return(dates_in_range(ends[0], ends[-1], in_fmt=date_fmt)) }}
{% endmacro %}
