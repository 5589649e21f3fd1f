-- A selection does not hide the errors that break the graph by which it selects.
-- project: dbt
-- select: renamed+
-- file: models/renamed.sql
select 1 as id
-- file: models/asks_for_old_name.sql
select id from {{ ref('old') }}
--                    ^^^^^ error[unknown-ref]
-- file: models/unparsed_child.sql
select {% if true %} id from {{ ref('renamed') }}
-- | error[template-error]
-- file: models/unrelated.sql
select nope
