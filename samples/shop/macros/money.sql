{# Turns a whole number of cents into an amount with two decimal places. #}
{% macro cents_to_amount(cents) -%}
    {{ return(adapter.dispatch('cents_to_amount', 'shop')(cents)) }}
{%- endmacro %}

{% macro default__cents_to_amount(cents) -%}
    cast({{ cents }} / 100.0 as decimal(16, 2))
{%- endmacro %}

{% macro bigquery__cents_to_amount(cents) -%}
    round(cast({{ cents }} as numeric) / 100, 2)
{%- endmacro %}

{# Null, and not an error or an infinity, when the denominator is zero. #}
{% macro ratio(numerator, denominator, places=3) -%}
    round({{ numerator }} / nullif({{ denominator }}, 0), {{ places }})
{%- endmacro %}
