-- A Python model and a custom materialization are open, and need not be a query.
-- project: dbt
-- file: macros/materializations.sql
{% materialization audited_table, default %}{% endmaterialization %}
{% materialization semantic_view, default %}{% endmaterialization %}
-- file: models/base.sql
select 1 as id
-- file: models/scores.py
def model(dbt, session):
    return dbt.ref("base")
-- file: models/audited.sql
{{ config(materialized='audited_table') }} select id from {{ ref('base') }}
-- file: models/meaning.sql
{{ config(materialized='semantic_view') }} TABLES(base AS {{ ref('base') }})
-- file: models/reader.sql
select (select score from {{ ref('scores') }}) as score, audited_at from {{ ref('audited') }}
-- relation scores: open: true; depends_on: base
-- relation meaning: status: partial unsupported
-- relation reader: status: complete; names: score, audited_at
