-- What only DuckDB 2 takes is no error. Empty brackets are likelier to be a mistake, and get a warning.
-- file: schema.sql
create table t (a int, doc json);
-- file: functions.sql
select json_strip_nulls(doc) as tidy, binom(a, 2) as pairs from t
-- relation: columns: tidy JSON | pairs HUGEINT
-- file: nearest.sql
select t.a from t join t u approx nearest 2 by distance abs(t.a - u.a)
-- file: empty.sql
select a from t where a in () or not ()
--                    ^^^^^^^ warning[syntax-error]: `in` needs at least one value
--                                   ^^ warning[syntax-error]: expected an expression
--                                   = help: DuckDB 1 refuses it
