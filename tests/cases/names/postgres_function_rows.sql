-- A function of one column is read as that value, and one of several as a row.
-- dialect: postgres
-- file: schema.sql
create table carts (lines jsonb);
-- file: skus.sql
select line ->> 'sku' as sku, line.value from carts, jsonb_array_elements(lines) line
--                       ^^^ type: text; lineage: carts.lines.sku
-- file: pairs.sql
select (pair).key from carts, jsonb_each(lines) pair
