-- project: dbt
-- file: models/differs.sql
{{ config(materialized='incremental') }}
{% if is_incremental() %}
select 'a' as id, 2 as late
--            ^^ warning[incremental-mismatch]: is VARCHAR on incremental runs, but is stored as INTEGER
--                     ^^^^ warning[incremental-mismatch]: only incremental runs give `late`
{% else %}
select 1 as id, 2 as early
--                   ^^^^^ warning[incremental-mismatch]: only the first run gives `early`
{% endif %}
-- file: models/agrees.sql
{{ config(materialized='incremental') }}
{% if is_incremental() %}
select total + 10.25 as total, id from {{ this }}
{% else %}
select 1 as id, 1.5 as total
{% endif %}
