-- file: schema.sql
create table staff (id int, given text, family text);
create table guests (id int, family text, given text);
-- file: listed.sql
select given, family from staff union all select family, given from guests
--                                               ^^^^^^ warning[union-misaligned]: `family` ends up in the column `given`
--                                               = related: listed.sql:1:8
-- file: starred.sql
select * from staff union all select * from staff except select * from guests
--                                                              ^ warning[union-misaligned]
-- file: by_name.sql
select * from staff union all by name select * from guests
-- file: other_names.sql
select given, family from staff union all select family as surname, given as forename from guests
-- file: both_ways.sql
select given, family from staff union select family, given from staff
-- file: unnamed.sql
select min(id), max(id) from staff union all select max(id), min(id) from guests
