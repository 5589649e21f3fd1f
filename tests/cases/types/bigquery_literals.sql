-- By GoogleSQL's conversion rules, a literal coerces to NUMERIC or DATE where a column of its type would not.
-- dialect: bigquery
-- file: schema.sql
create table loans (amount numeric, rate float64, opened date, note string);
-- file: terms.sql
select amount * 1.05 as by_literal, amount * rate as by_column, ifnull(opened, '1999-12-31') as since from loans
-- relation terms: columns: by_literal NUMERIC | by_column FLOAT64 | since DATE
-- file: text_column.sql
select opened = note as same from loans
-- | error[type-mismatch]: `DATE` and `STRING`
-- file: text_number.sql
select amount = '1' as same from loans
-- | error[type-mismatch]: `NUMERIC` and `STRING`
