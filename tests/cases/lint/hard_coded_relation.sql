-- project: dbt
-- file: models/sources.yml
sources: [{name: stripe, tables: [{name: charges}]}]
-- file: models/fees.sql
select 1 as id
-- file: models/named.sql
select f.id from dbt_dev.fees f, stripe.charges, billing.invoices
--               ^^^^^^^^^^^^ warning[hard-coded-relation]
--               = help: {{ ref('fees') }}
--                               ^^^^^^^^^^^^^^ warning[hard-coded-relation]
--                               = help: {{ source('stripe', 'charges') }}
--                                               ^^^^^^^^^^^^^^^^ warning[hard-coded-relation]
--                                               = help: declare it as a source
-- file: models/proper.sql
with fees as (select id from {{ ref('fees') }})
select f.id from fees f, {{ source('stripe', 'charges') }}, information_schema.tables, {{ target.schema }}.audit
-- file: analyses/look.sql
select * from billing.invoices
