-- One warning a name. An unknown schema, or a hole in a string, costs nothing.
-- project: dbt
-- file: models/raw.yml
sources:
  - name: raw
    database: "{{ env_var('RAW_DATABASE') }}"
-- | warning[unset-variable]: `RAW_DATABASE`
    tables: [{name: orders}]
-- file: models/a.sql
select id from {{ source('raw', 'orders') }} where region = '{{ var('region') }}'
-- | warning[unset-variable]: `region`
-- file: models/b.sql
select id as in_{{ var('region') }} from {{ ref('a') }}
-- file: models/c.sql
{% if var('region') == 'eu' %}{{ exceptions.raise_compiler_error('not in Europe') }}{% endif %}
select in_eu from {{ ref('b') }}
-- file: models/maybe.sql
{{ config(enabled=var('region') == 'eu') }} select * from {{ ref('only_in_europe') }}
-- file: models/by_database.sql
select {{ context[target.database ~ '_limit']() }} as most
-- relation a: status: complete; names: id
-- relation b: status: partial unset-variable; open: true
