-- dialect: bigquery
-- file: after_comma.sql
select 1 as n from a, b right join c on true
--                      ^^^^^^^^^^ error[invalid-query]: after a comma
-- file: in_brackets.sql
select 1 as n from a, (b right join c on true)
