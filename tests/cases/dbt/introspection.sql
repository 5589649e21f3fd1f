-- Questions about columns are answered from what was inferred, and never with an empty list.
-- project: dbt
-- file: macros/columns.sql
{% macro prefixed(relation) %}
  {%- for column in adapter.get_columns_in_relation(relation) %}
  cast({{ column.name }} as {{ column.data_type }}) as x_{{ column.name }}{{ ',' if not loop.last }}
  {%- endfor %}
{% endmacro %}
-- file: models/raw.yml
sources:
  - name: raw
    tables: [{name: events}]
-- file: models/typed.sql
select 1 as id, payload from {{ source('raw', 'events') }}
-- file: models/known.sql
select {{ prefixed(ref('typed')) }} from {{ ref('typed') }}
-- file: models/unknown.sql
select {{ prefixed(source('raw', 'events')) }} from {{ source('raw', 'events') }}
-- file: models/exists.sql
select {{ 1 if load_relation(source('raw', 'events')) else 0 }} as there
-- relation known: status: complete; columns: x_id INTEGER | x_payload unknown
-- relation unknown: status: partial undeclared-source; open: true
-- relation exists: sql: select 1 as there
