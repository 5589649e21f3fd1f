{% macro to_dollars(cents, scale=2) %}round({{ cents }} / 100, {{ scale }}){% endmacro %}
