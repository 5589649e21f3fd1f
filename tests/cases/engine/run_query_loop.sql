-- Columns that come from a query's rows make a model partial and open, with no error here or downstream.
-- project: dbt
-- file: models/payments.sql
select 1 as id, 'card' as method, 250 as cents
-- file: models/by_method.sql
{% set rows = run_query('select distinct method from ' ~ ref('payments')) %}
{% set methods = rows.columns[0].values() if execute else [] %}
select
  id,
  {% for method in methods %}
  sum(case when method = '{{ method }}' then cents end) as {{ method }}_cents,
  {% endfor %}
  count(*) as payments
from {{ ref('payments') }}
group by id
-- file: models/report.sql
select id, card_cents from {{ ref('by_method') }}
-- relation by_method: status: partial warehouse-call; open: true
-- relation report: status: complete; columns: id INTEGER | card_cents unknown
