-- Each bad file gets one message, and the other models are still analysed.
-- project: dbt
-- file: models/schema.yml
models:
  - name: fine
   description: badly indented
-- | error[invalid-yaml]
-- file: models/unclosed.sql
select 1 as id {% if true %}, 2 as more {% endfor %}
-- | error[template-error]
-- file: models/lost.sql
select id from {{ ref('fien') }}
-- | error[unknown-ref]
-- = help: did you mean `fine`?
-- file: models/empty.sql
{# To do. #}
-- | error[syntax-error]: renders to none
-- file: models/fine.sql
select 1 as id
-- file: models/reader.sql
select fine.id, unclosed.anything, fine.nothing from {{ ref('fine') }}, {{ ref('unclosed') }}
-- | error[unknown-column]: `nothing`
-- relation fine: status: complete
-- relation unclosed: status: failed; open: true
