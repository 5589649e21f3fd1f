-- PIVOT, UNPIVOT, stars and unions by name. The names and types are DuckDB's.
-- file: schema.sql
create table sales (shop varchar, quarter varchar, amount integer, refund integer);
create table shops (shop varchar, address struct(city varchar, zip integer), tags varchar[]);
-- file: pivoted.sql
select * from (select shop, quarter, amount from sales) pivot (sum(amount) for quarter in ('q1', 'q2'))
-- relation pivoted: columns: shop VARCHAR | q1 HUGEINT | q2 HUGEINT
-- column pivoted.q1: via: sales.amount aggregation, sales.quarter conditional
-- file: dynamic.sql
pivot sales on quarter using sum(amount)
-- relation dynamic: open: true; status: partial warehouse-call
-- file: unpivoted.sql
select * from sales unpivot (cents for kind in (amount, refund))
-- relation unpivoted: columns: shop VARCHAR | quarter VARCHAR | kind VARCHAR | cents INTEGER
-- column unpivoted.cents: lineage: sales.amount, sales.refund
-- file: starred.sql
select * exclude (quarter) replace (amount - refund as amount) rename (shop as name) from sales
-- relation starred: names: name, amount, refund
-- column starred.amount: via: sales.amount transformation, sales.refund transformation
-- file: picked.sql
select max(columns('amount|refund')) from sales
-- relation picked: columns: amount INTEGER | refund INTEGER
-- file: by_name.sql
select shop, amount from sales union all by name select address.zip as amount, shop from shops
-- column by_name.amount: lineage: sales.amount, shops.address.zip
-- file: nested.sql
select address.*, list_transform(tags, lambda tag: upper(tag)) as loud, u.tag from shops, unnest(tags) as u (tag)
-- relation nested: columns: city VARCHAR | zip INTEGER | loud VARCHAR[] | tag VARCHAR
-- column nested.city: lineage: shops.address.city
-- column nested.tag: lineage: shops.tags
