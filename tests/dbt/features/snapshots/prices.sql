{% snapshot price_history %}
{{ config(target_schema='history', unique_key='id', strategy='timestamp', updated_at='added_at') }}
select id, price, added_at from {{ ref('books') }}
{% endsnapshot %}
