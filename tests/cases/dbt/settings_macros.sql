-- A macro without parameters is run once for all nodes only where no node can tell.
-- project: dbt
-- file: macros/settings.sql
{% macro settings() %}{{ return(namespace(names=['a'], phase='run' if execute else 'parse')) }}{% endmacro %}
{% macro own_name() %}{{ return([context['th' ~ 'is'].identifier]) }}{% endmacro %}
{% macro parents() %}{{ return([ref('first')]) }}{% endmacro %}
-- file: models/first.sql
{% set mine = settings() %}{% do mine.names.append('b') %}{% set mine.phase = 'changed' %}
select '{{ mine.names | join }} {{ mine.phase }} {{ settings().names | join }} {{ own_name()[0] }}' as seen
-- file: models/second.sql
select '{{ settings().names | join }} {{ settings().phase }} {{ own_name()[0] }}' as seen
-- {{ parents() | length }}
-- relation first: sql: select 'ab changed a first' as seen
-- relation second: depends_on: first; sql: select 'a run second' as seen -- 1
