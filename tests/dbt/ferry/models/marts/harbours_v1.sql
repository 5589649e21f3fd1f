select distinct harbour from {{ ref('routes') }}
