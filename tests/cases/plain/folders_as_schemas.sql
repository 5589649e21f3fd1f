-- A qualifier that names one folder does not find a model in another. Any other qualifier does.
-- dialect: postgres
-- file: support/orders.sql
select 1 as ticket
-- file: sales/totals.sql
select amount from sales.orders
-- file: report.sql
select ticket from warehouse.orders
--     ^^^^^^ type: integer
-- relation totals: status: complete; columns: amount unknown
