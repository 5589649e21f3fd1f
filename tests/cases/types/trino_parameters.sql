-- Lengths and precisions follow the formulas in Trino's catalog, and text beside a CHAR becomes one.
-- dialect: trino
-- file: schema.sql
create table fares (cost decimal(7,2), seats smallint, gate char(2), city varchar(30), boarded timestamp(0));
-- file: sized.sql
select
  cost * seats as total,
  avg(cost) over () as usual,
  replace(city, ' ', '__') as slug,
  coalesce(gate, 'none') as place,
  boarded + interval '5' minute as closed
from fares
-- relation sized: columns: total decimal(12,2) | usual decimal(7,2) | slug varchar(92) | place char(4) | closed timestamp(3)
-- file: quoted.sql
select 1 as n from fares where boarded > '2021-03-04'
-- | error[type-mismatch]: `>` cannot be applied to `timestamp(0)` and `varchar(10)`
