-- A selected model still gets its parents' columns, and the findings of the others are left out.
-- project: dbt
-- select: child
-- file: models/parent.sql
select 1 as id, nothing
-- file: models/child.sql
select id, missing from {{ ref('parent') }}
--         ^^^^^^^ error[unknown-column]
