-- UNNEST spreads an array of rows, and a lambda's parameters have the types of what it runs over.
-- dialect: trino
-- file: schema.sql
create table trips (legs array(row(port varchar, miles integer)), tolls map(varchar, real));
-- file: spread.sql
select l.port, l.miles, transform_values(tolls, (road, toll) -> toll > l.miles) as steep
from trips cross join unnest(legs) as l
-- relation spread: columns: port varchar | miles integer | steep map(varchar, boolean)
-- file: sorted.sql
select max(tolls) as highest from trips
-- | error[type-mismatch]: `max` cannot take `map(varchar, real)`
