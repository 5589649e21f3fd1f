{{ config(materialized='view') }}

select
    {{ columns_except(ref('customers'), ['full_name', 'email']) }}
from {{ ref('customers') }}
