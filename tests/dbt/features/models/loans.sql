-- depends_on: {{ ref('raw_loans') }}
select * from {{ source('desk', 'loans') }}
