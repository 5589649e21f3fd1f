-- A staging model renamed `amount`. Each place that reads it gives one error, at its place in the template, also
-- inside and after loops and after non-ASCII text. Nothing further downstream repeats it.
-- project: dbt
-- file: seeds/payments.csv
id,method,cents
1,card,250
-- file: macros/total.sql
{% macro total_paid() %}
  sum(amount)
{% endmacro %}
-- file: models/staged.sql
select id, method, cents / 100 as amounts from {{ ref('payments') }}
-- file: models/by_method.sql
select
  id,
  {%- for method in ['card', 'cash', 'gift'] %}
  sum(case when method = '{{ method }}' then amount end) as {{ method }}_amount,
--                                           ^^^^^^ error[unknown-column]: `amount`
--                                           = help: did you mean `amounts`?
--                                           = related: models/staged.sql:1:35
  {%- endfor %}
  'déjà payé €' as label, max(amount) as largest,
--                            ^^^^^^ error[unknown-column]
  {{ total_paid() }} as total
-- | error[unknown-column]
-- = related: macros/total.sql:2:7
from {{ ref('staged') }}
group by id
-- file: models/report.sql
select id, card_amount + largest as both_amounts, total from {{ ref('by_method') }}
-- relation staged: status: complete
-- relation by_method: status: failed; names: id, card_amount, cash_amount, gift_amount, label, largest, total
-- relation report: status: complete
