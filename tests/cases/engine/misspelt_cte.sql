-- A bare name that was meant for a CTE is an error. A qualified one is a table of the warehouse.
-- project: dbt
with orders as (select 1 as id)
select * from ordres, finance.rates
--            ^^^^^^ error[unknown-table]
-- | warning[hard-coded-relation]
-- relation model: status: failed; open: true
-- relation rates: kind: table; open: true
