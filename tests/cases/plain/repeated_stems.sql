-- Where a stem repeats, the folder names the model, and a qualified name finds it.
-- dialect: bigquery
-- file: sales/orders/query.sql
select 1 as order_id
-- file: support/orders/query.sql
select 1 as ticket_id
-- file: sales/report/query.sql
select order_id, ticket_id from `company.sales.orders`
--               ^^^^^^^^^ error[unknown-column]
-- relation report: depends_on: orders
-- column report.order_id: type: INT64
