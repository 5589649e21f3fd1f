-- A bare name that is no CTE and no node gets a warning. A qualified one is a table of the warehouse.
-- project: dbt
with orders as (select 1 as id)
select * from ordres, finance.rates
--            ^^^^^^ warning[unknown-table]
-- | warning[hard-coded-relation]
-- relation model: status: complete; open: true
-- relation rates: kind: table; open: true
