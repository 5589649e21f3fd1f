-- A table that is made with no schema is in the default one, and in no other.
-- dialect: postgres
-- file: make.sql
create table parcels as select doc as dest from intake.parcels;
-- file: other.sql
select doc from intake.parcels
-- file: own.sql
select doc from public.parcels
--     ^^^ error[unknown-column]: no column `doc` in scope
