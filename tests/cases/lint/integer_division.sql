-- dialect: postgres, trino, redshift
-- file: schema.sql
create table t (hits int, tries int, cents int, days int, rate decimal(4, 2));
-- file: truncated.sql
select hits / tries as a,
--     ^^^^^^^^^^^^ warning[integer-division]
       cents / 100 as b,
--     ^^^^^^^^^^^ warning[integer-division]
       cast(days / 7 as decimal(5, 1)) as c,
--          ^^^^^^^^ warning[integer-division]
       1 / 3 * rate as d
--     ^^^^^ warning[integer-division]
from t
-- file: meant.sql
select floor(hits / tries) as a, cast(hits / tries as int) as b, days / 7 as c, cents / 50 * 50 as d,
       1.0 * hits / tries as e, hits / rate as f, cents / 100 % 10 as g
from t
