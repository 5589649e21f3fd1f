{# Creates each source table as its YAML declares it, and fills it from raw_data/. #}
{% macro load_raw_tables() %}
    {% if execute %}
        {% for table in graph.sources.values() %}
            create schema if not exists {{ table.schema }};
            create or replace table {{ table.relation_name }} (
                {%- for column in table.columns.values() %}
                {{ column.name }} {{ column.data_type }}{{ ',' if not loop.last }}
                {%- endfor %}
            );
            copy {{ table.relation_name }} from 'raw_data/{{ table.name }}.csv' (header);
        {% endfor %}
    {% endif %}
{% endmacro %}
