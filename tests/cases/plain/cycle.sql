-- file: a.sql
select id from b
--             ^ error[dependency-cycle]: a -> b -> a
-- file: b.sql
select id from a
