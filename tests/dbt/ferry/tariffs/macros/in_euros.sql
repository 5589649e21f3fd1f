{% macro in_euros(cents, digits=2) -%}
    cast({{ cents }} / 100 as decimal(12, {{ digits }}))
{%- endmacro %}
