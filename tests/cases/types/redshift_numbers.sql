-- Precision and scale follow "Computations with numeric values" in Redshift's guide.
-- dialect: redshift
-- file: schema.sql
create table fees (gross decimal(9, 3), share decimal(4, 1), units smallint);
-- file: split.sql
select gross + share as total, gross * share as product, gross / share as quotient, units / 2 as half from fees
-- | warning[integer-division]
-- relation split: columns: total numeric(10,3) | product numeric(14,4) | quotient numeric(14,7) | half integer
