-- Empty brackets, as an undefined variable leaves them, are only a grouping set.
-- dialect: postgres
-- file: schema.sql
create table t (a int);
-- file: condition.sql
select a from t where not ()
--                        ^^ error[syntax-error]: expected an expression
-- file: grouping.sql
select count(*) as n from t group by ()
