{% macro count_on_deck(deck) -%}
    count(case when deck = '{{ deck | lower }}' then 1 end)
{%- endmacro %}
