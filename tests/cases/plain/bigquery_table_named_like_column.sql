-- A table's name comes before a column's, unless one pair of quotes holds the table's whole path.
-- dialect: bigquery
-- file: schema.sql
create table derived.age (age int64);
-- file: one_pair.sql
select age from `derived.age`
-- relation: columns: age INT64
-- file: two_pairs.sql
select age from `derived`.`age`
-- relation: columns: age STRUCT<age INT64>
