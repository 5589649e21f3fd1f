{% macro label() %}{{ return(adapter.dispatch('label', 'shelves')()) }}{% endmacro %}
{% macro default__label() %}'the package'{% endmacro %}
{% macro duckdb__label() %}'the package on DuckDB'{% endmacro %}
