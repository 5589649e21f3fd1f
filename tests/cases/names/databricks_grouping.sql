-- dialect: databricks
-- file: schema.sql
create table events (at timestamp, kind string, amount int, fee int);
-- file: by_window.sql
select window.start, count(*) as n from events group by window(at, '5 minutes')
--            ^^^^^ type: timestamp
-- file: mixed_item.sql
select kind, sum(amount) + fee as total from events group by all
--                         ^^^ error[invalid-grouping]
-- file: mixed_item_of_a_key.sql
select fee, sum(amount) + fee as total from events group by all
-- file: range_over_text.sql
select count(*) over (order by kind range 5 preceding) as n from events
--                             ^^^^ error[type-mismatch]
