-- project: dbt
with paid as (
  select 1 as id, , 2 as cents
--                ^ error[syntax-error]
)
select id from paid where cents > > 0
--                                ^ error[syntax-error]
-- relation model: status: failed
