select
{% for column in adapter.get_columns_in_relation(ref('books')) %}
  {{ column.quoted }}, '{{ column.dtype }} {{ column.data_type }} {{ column.is_string() }} {{ column.is_number() }}'
    as {{ column.name }}_type{{ ',' if not loop.last }}
{% endfor %}
from {{ ref('books') }}
