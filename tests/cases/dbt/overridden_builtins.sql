-- A relation keeps its node through overrides of `ref`, and a project's `is_incremental` still gives two states.
-- project: dbt
-- file: macros/overrides.sql
{% macro ref(name) %}{{ return(builtins.ref(name).replace_path(database='lake').include(schema=false)) }}{% endmacro %}
{% macro source(group, name) %}{{ return(builtins.source(group, name) | string | lower) }}{% endmacro %}
{% macro is_incremental() %}{{ return(execute and load_relation(this) is not none) }}{% endmacro %}
{% macro generate_schema_name(custom, node) %}{{ custom or node.name.split('_')[0] }}{% endmacro %}
-- file: models/raw.yml
sources:
  - name: raw
    tables: [{name: trades, columns: [{name: price, data_type: double}]}]
-- file: models/dex_trades.sql
select price, '{{ this.schema }}' as at_schema from {{ source('raw', 'trades') }}
-- file: models/dex_prices.sql
select price from {{ ref('dex_' ~ 'trades') }}
{% if is_incremental() %} where cost > 0 {% endif %}
-- | error[unknown-column]: `cost`
-- relation dex_trades: sql: select price, 'dex' as at_schema from "analytics"."raw"."trades"
-- column dex_prices.price: type: DOUBLE; lineage: dex_trades.price
