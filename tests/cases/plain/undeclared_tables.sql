-- With no table declared, an unknown one is no news. A file does not read itself.
-- file: orders.sql
select id, amount from raw.orders join orders using (id)
-- relation model.orders: status: complete; names: id, amount
-- relation external.raw.orders: kind: table; open: true
