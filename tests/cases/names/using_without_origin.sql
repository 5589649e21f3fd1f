-- `*` gives a USING column even if it is missing, or if it may come from either of two open tables.
-- dialect: duckdb, postgres, trino, snowflake
-- file: schema.sql
create table visits (id int, day date);
create table pages (id int, title varchar);
-- file: misspelt.sql
select * from visits join pages using (di)
--                                     ^^ error[unknown-column]: no column `di` on the left of the join
-- file: undeclared.sql
select * from a cross join b join c using (k)
--            ^ warning[unknown-table]
--                         ^ warning[unknown-table]
--                                ^ warning[unknown-table]
-- relation undeclared: status: complete; open: true
