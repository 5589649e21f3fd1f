-- The SQL of hooks, of operations and of a template's queries is bound, and a post-hook may change what the readers see.
-- project: dbt
-- file: dbt_project.yml
name: shop
on-run-start:
  - create table if not exists audit (happened timestamp)
on-run-end:
  - "{{ tidy_upp() }}"
-- | error[template-error]: `tidy_upp` is undefined
  - selct 1
-- | error[syntax-error]
  - vacuum
-- file: macros/tidy.sql
{% macro tidy_up() %}select 1{% endmacro %}
{% macro newest(relation) %}
  {% if execute %}{% do run_query('select max(lent_on) from ' ~ relation) %}{% endif %}
{% endmacro %}
-- file: models/loans.sql
{{ config(materialized='table', post_hook="delete from {{ this }} where dais < 0") }}
--                                                                      ^^^^ error[unknown-column]
--                                                                      = help: did you mean `days`?
select 1 as loan_id, 14 as days
-- file: models/widened.sql
{{ config(materialized='table', post_hook=[
  "alter table {{ this }} add column fee double",
  "update {{ this }} set fee = days * 0.1",
  "alter table {{ this }} drop column days"]) }}
select 1 as loan_id, 14 as days
-- relation widened: names: loan_id, fee
-- file: models/reads_added.sql
select fee from {{ ref('widened') }}
-- relation reads_added: columns: fee DOUBLE
-- file: models/reads_dropped.sql
select days from {{ ref('widened') }}
--     ^^^^ error[unknown-column]
-- file: models/indexed.sql
{{ config(materialized='table', post_hook="create index by_loan on {{ this }} (loan)") }}
-- | error[unknown-column]: `loan`
select 1 as loan_id
-- file: models/prepared.sql
{{ config(pre_hook="create temporary table limits as select 30 as most") }}
select most, least_days from limits
--           ^^^^^^^^^^ error[unknown-column]
-- file: models/readers.sql
select 1 as reader_id
-- file: models/asks.sql
{{ newest(ref('readers')) }}
-- | error[unknown-column]: `lent_on`
select 1 as id
-- file: models/states.sql
{% set readers = ref('readers') %}
{% call statement('count', fetch_result=true) %}select count(reader) from {{ readers }}{% endcall %}
-- | error[unknown-column]: `reader`
select 1 as id
