{% snapshot route_history %}
{{ config(strategy='check', unique_key='route_code', check_cols=['miles']) }}
select route_code, harbour, miles from {{ ref('routes') }}
{% endsnapshot %}
