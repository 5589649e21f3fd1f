-- A syntax error in the select list hides no mistake in a join.
-- dialect: snowflake
-- project: dbt
-- file: models/trees.sql
select 1 as tree_id, 5 as crates
-- file: models/old_name.sql
select t.tree_id, t. as crates
--                   ^^ error[syntax-error]
from {{ ref('trees') }} t
join {{ ref('trees') }} u on plots.tree_id = u.tree_id
--                           ^^^^^ error[unknown-column]: no table `plots`
-- file: models/missing_comma.sql
select plots.tree_id, t.crates t.tree_id as id from {{ ref('trees') }} t
--     ^^^^^ error[unknown-column]: no table `plots`
-- | error[syntax-error]
