-- What Spark makes of text beside a boolean, of NULL beside an interval, and of fields without a name.
-- dialect: databricks
-- file: schema.sql
create table stays (nights int, guest string, is_paid boolean);
-- file: accepted.sql
select guest and is_paid as a, interval '3' hour + null as b, in(nights, 2, 3) as c, struct(nights, 2).col2 as d from stays
-- relation accepted: columns: a boolean | b interval hour | c boolean | d int
-- file: refused.sql
select nights and is_paid as a from stays
--     ^^^^^^ error[type-mismatch]: AND needs a boolean
