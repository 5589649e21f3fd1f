{% macro default__label() %}'the root project'{% endmacro %}

{% ### dbt skips what lies between blocks, valid or not ### %}

{% macro ref(name, model=none) %}
  {% set relation = builtins.ref(name, model) if model else builtins.ref(name, **kwargs) %}
  {{ return(relation.include(database=false)) }}
{% endmacro %}

{% macro dev_limit() %}{{ return(7) }}{% endmacro %}

{% macro shown() %}
  {%- for value in varargs %}
  $${{ value }}$$ as value_{{ loop.index }}{{ ',' if not loop.last }}
  {%- endfor %}
{% endmacro %}
