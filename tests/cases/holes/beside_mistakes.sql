-- A hole causes no error, and hides none that it cannot mend.
-- dialect: snowflake
-- project: dbt
-- file: models/trees.sql
select 1 as tree_id, 5 as crates
-- file: models/after_item.sql
select
    t.tree_id
    {% for kind in run_query('select 1') %}, 1 as is_{{ kind }}{% endfor %}
    , t.crates
from {{ ref('trees') }} t
-- relation after_item: status: partial warehouse-call
-- file: models/except.sql
select * exclude ({{ run_query('select 1') }}), crates * 2 as crates from {{ ref('trees') }}
-- relation except: status: partial warehouse-call
-- file: models/typo.sql
select cratse from {{ ref('trees') }} where tree_id = {{ run_query('select 1') }}
--     ^^^^^^ error[unknown-column]: no column `cratse`
-- file: models/unnamed.sql
select tree_id + 1 from {{ ref('trees') }} where tree_id = {{ run_query('select 1') }}
--     ^^^^^^^^^^^ error[unnamed-column]
-- file: models/in_comment.sql
select 1 as a -- as of {{ run_query('select 1') }}
-- relation in_comment: status: complete
-- file: models/only_comment.sql
 -- as of {{ run_query('select 1') }}
-- | error[syntax-error]: renders to none
-- file: models/after_comment.sql
-- every plot
{%- set plots = run_query('select 1') -%}
{{ plots }}
-- relation after_comment: status: partial warehouse-call
-- file: models/maybe_enabled.sql
{{ config(enabled=var('wanted')) }}
-- | warning[unset-variable]
select nope from {{ ref('trees') }}
--     ^^^^ warning[unknown-column]: no column `nope`
-- relation maybe_enabled: status: partial unset-variable
