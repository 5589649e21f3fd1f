-- The clauses of a subquery in EXISTS or ARRAY are its own, though an aggregate may end with the same words.
-- dialect: bigquery
-- file: ddl.sql
create table racks (rack int64, tags array<string>);
create table faults (rack int64, level int64);
-- file: filtered.sql
select rack from racks r where exists (select 1 from faults f where f.rack = r.rack and levl > 1)
--                                                                                      ^^^^ error[unknown-column]
-- file: grouped.sql
select rack from racks r where exists (select 1 from faults group by rack having max(levl) > 1)
--                                                                                   ^^^^ error[unknown-column]
-- file: arrays.sql
select
  array(select lower(t) from unnest(tags) t where t != '' order by t limit 3) as clean,
  array(select as struct t, count(*) as n from unnest(tags) t group by t having max(t) > '') as tally
from racks
-- relation arrays: status: complete
-- column arrays.clean: type: ARRAY<STRING>; lineage: racks.tags
-- column arrays.tally: type: ARRAY<STRUCT<t STRING, n INT64>>
-- file: modifiers.sql
select array_agg(level order by level limit 2) as least, any_value(rack having max level) as worst from faults
-- relation modifiers: status: complete
