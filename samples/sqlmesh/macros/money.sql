{% macro in_units(cents) %}{{ cents }} / 100{% endmacro %}
