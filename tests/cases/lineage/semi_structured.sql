-- dialect: snowflake
-- file: schema.sql
create table events (id int, body variant);
-- file: items.sql
select e.body:shop.name::string as shop, f.value:sku::string as sku, f.index as place
from events e, lateral flatten(input => e.body:items) f
-- column items.shop: type: VARCHAR; lineage: EVENTS.BODY.shop.name
-- column items.sku: lineage: EVENTS.BODY.items.sku
-- column items.place: type: NUMBER(38,0)
