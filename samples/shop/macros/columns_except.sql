{# The columns of a relation as a select list, without the excluded ones. #}
{% macro columns_except(relation, excluded) -%}
    {%- if not execute %}{{ return('*') }}{% endif -%}
    {{ adapter.get_columns_in_relation(relation) | map(attribute='name') | reject('in', excluded) | join(',\n    ') }}
{%- endmacro %}
