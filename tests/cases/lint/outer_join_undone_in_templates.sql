-- A filter that only some runs have leaves the join alone. A tag in a comment or a string opens no branch.
-- project: dbt
-- file: models/ids.sql
select 1 as id
-- file: models/sometimes.sql
select a.id from {{ ref('ids') }} a left join {{ ref('ids') }} b on a.id = b.id
{% if true %} where b.id > 0 {% endif %}
-- file: models/always.sql
select a.id from {{ ref('ids') }} a left join {{ ref('ids') }} b on a.id = b.id
{# was: {% if is_incremental() %} #} {% set opener = '{% for a in b %}' %}
where b.id > 0
--    ^^^^^^^^ info[outer-join-undone]: `b.id > 0` discards the rows that the `left join` keeps without a match in `b`
