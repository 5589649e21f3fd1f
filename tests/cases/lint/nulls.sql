-- dialect: duckdb, postgres
-- file: schema.sql
create table orders (id int primary key, customer_id int, shop_id int not null, note text);
create table customers (id int primary key);
-- file: compared.sql
select id from orders where note = null or null <> note or note in ('', null)
--                          ^^^^^^^^^^^ warning[null-comparison]: `note = null` is never true
--                                         ^^^^^^^^^^^^ warning[null-comparison]
--                                                                      ^^^^ warning[null-comparison]: IN never finds
-- file: chosen.sql
select case note when null then 1 else 0 end as a, case when note is null then null when id = 1 then null end as b from orders
--                    ^^^^ warning[null-comparison]: `when null`
-- file: not_compared.sql
update orders set note = null where note = 'null' or note is not distinct from null or nullif(note, null) = '';
-- file: nullable.sql
with buyers as (select customer_id as buyer from orders)
select id from customers where id not in (select buyer from buyers) and exists (select 1 from buyers where buyer is null)
--                             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ warning[not-in-nullable]: one null in `buyer`
-- file: no_else.sql
select id from customers where id not in (select case when note = '' then shop_id end from orders)
--  | warning[not-in-nullable]
-- file: no_evidence.sql
select id from customers where id not in (select customer_id from orders)
-- file: outer.sql
select id from customers where not id in (select o.id from customers c left join orders o on o.id = c.id)
--  | warning[not-in-nullable]
-- file: listed.sql
select id from customers where id not in (1, null)
--                                           ^^^^ warning[not-in-nullable]
-- file: never_null.sql
select id from customers
where id not in (select shop_id from orders)
  and id not in (select customer_id from orders where customer_id is not null)
  and id not in (select coalesce(customer_id, 0) from orders)
  and id not in (select o.customer_id from orders o join customers c on c.id = o.customer_id)
  and id in (select customer_id from orders)
  and id not in (select anything from information_schema.undeclared)
