-- `sql_header` declares variables and functions for the model's query. So does BigQuery's adapter, for the newest partition.
-- project: dbt
-- dialect: bigquery
-- file: models/declared.sql
{% call set_sql_header(config) %}
declare most int64 default 30;
create temp function fee(days int64) returns float64 as (days * 0.1);
{% endcall %}
{{ config(materialized='table') }}
select most as days, fee(most) as fee
-- relation declared: status: complete; columns: days INT64 | fee FLOAT64
-- file: models/not_declared.sql
select most as days
--     ^^^^ error[unknown-column]
-- file: models/unended.sql
{{ config(materialized='table', sql_header="declare most int64 default 30") }}
-- | error[syntax-error]: must end with `;`
select most as days
-- file: models/overwritten.sql
{{ config(materialized='incremental', incremental_strategy='insert_overwrite', partition_by={'field': 'lent_on', 'data_type': 'date'}) }}
select lent_on from unnest([date '2024-05-01']) as lent_on
{% if is_incremental() %} where lent_on >= _dbt_max_partition {% endif %}
-- relation overwritten: status: complete
-- file: models/merged.sql
{{ config(materialized='incremental', partition_by={'field': 'lent_on', 'data_type': 'date'}) }}
select lent_on from unnest([date '2024-05-01']) as lent_on
{% if is_incremental() %} where lent_on >= _dbt_max_partition {% endif %}
-- | error[unknown-column]: `_dbt_max_partition`
