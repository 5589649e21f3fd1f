with source as (

    select * from {{ source('raw', 'customers') }}

)

select
    id as customer_id,
    first_name || ' ' || last_name as full_name,
    lower(trim(email)) as email,
    upper(country_code) as country_code,
    cast(created_at as date) as signed_up_on
from source
