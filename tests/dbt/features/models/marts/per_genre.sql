select {% for genre in var('genres') %}count(*) filter (genre = '{{ genre }}') as n_{{ genre }}, {% endfor %}
  {{ dbt.listagg('title', "', '", 'order by id') }} as titles
from {{ ref('cheap') }}
