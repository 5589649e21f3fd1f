-- A fault in a macro is reported at the call, and one in a macro's syntax once, in its own file.
-- project: dbt
-- env: DBT_ENV_SECRET_KEY=hunter2
-- file: macros/money.sql
{% macro cents(column) %}
  {{ exceptions.raise_compiler_error('a column is needed') if not column }}{{ column }} * 100
{% endmacro %}
{% macro forever() %}{{ forever() }}{% endmacro %}
{% macro broken() %}{{ 1 + }}{% endmacro %}
-- | error[template-error]
-- file: models/raised.sql
select {{ cents('') }} as a
-- | error[template-error]: a column is needed
-- = related: macros/money.sql:2:6
-- file: models/misspelt.sql
select {{ cetns('1') }} as a
-- | error[template-error]: `cetns`
-- = help: did you mean `cents`?
-- file: models/runaway.sql
select {{ forever() }} as a
-- | error[template-error]
-- file: models/calls_broken.sql
select {{ broken() }} as a
-- file: models/secret.sql
select '{{ env_var('DBT_ENV_SECRET_KEY') }}' as a
-- | error[template-error]: the secret `DBT_ENV_SECRET_KEY` cannot be read here
