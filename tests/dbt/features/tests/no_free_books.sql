select id from {{ ref('books') }} where price = 0
