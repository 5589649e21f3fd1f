-- project: dbt
-- file: headwater.yml
rules: {null-high-water-mark: warning}
-- file: seeds/days.csv
id,day
1,2024-01-01
-- file: models/in_join.sql
{{ config(materialized='incremental', unique_keys='id') }}
--                                    ^^^^^^^^^^^ warning[unknown-key]: dbt ignores the key `unique_keys` here
select a.id, a.day from {{ ref('days') }} a left join {{ ref('days') }} b on b.id = a.id + 1
{% if is_incremental() %} and a.day > (select max(day) from {{ this }}) {% endif %}
--                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[misplaced-incremental-filter]: this filter is part of a left join's ON, so it drops no row of `days`
-- file: models/mark.sql
{{ config(materialized='incremental', primary_key='id') }}
--                                    ^^^^^^^^^^^ warning[misnamed-unique-key]: dbt ignores `primary_key`, and without a `unique_key` each run appends its rows
select id, day from {{ ref('days') }} {% if is_incremental() %} where day > (select max(day) - 3 from {{ this }}) {% endif %}
--                                                                                  ^^^^^^^^ warning[null-high-water-mark]: `max(day)` is null while the table is empty, and no run then loads a row
-- file: models/near_misses.sql
{{ config(materialized='incremental', unique_key='id', primary_key='id') }}
select a.id, a.day from {{ ref('days') }} a left join {{ ref('days') }} b on b.id = a.id + 1
{% if is_incremental() %}
and b.day > (select max(day) from {{ this }})
where a.day > coalesce((select max(day) from {{ this }}), '2000-01-01')
{% endif %}
-- file: models/appended.sql
{{ config(materialized='incremental', incremental_strategy='append', primary_key='id') }}
select id from {{ ref('days') }}
