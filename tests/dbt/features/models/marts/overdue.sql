{{ config(materialized='incremental', unique_key='id', post_hook="select * from {{ ref('books') }}") }}
select id, {{ dbt.dateadd('week', 2, 'due') }} as last_call, {{ dbt.datediff('due', dbt.date(2024, 3, 1), 'day') }} as late
from {{ var('loans') }}
{% if is_incremental() %} where id > (select max(id) from {{ this }}) {% endif %}
