-- The columns of a PIVOT: `pivot-names` and `pivot-values`.
-- dialect: duckdb, databricks, snowflake, bigquery
-- file: schema.sql
create table sales (shop int, season string, year int, amount int);
-- file: plain.sql
select * from sales pivot (sum(amount) for season in ('spring', 'fall'))
-- (duckdb, databricks, bigquery) relation: names: shop, year, spring, fall
-- (snowflake) relation: names: SHOP, YEAR, 'spring', 'fall'
-- file: aliased_values.sql
select shop, early from sales pivot (sum(amount) for season in ('spring' as early))
-- (duckdb, databricks, bigquery) column aliased_values.early: via: sales.amount aggregation, sales.season conditional
-- (snowflake) column aliased_values.early: via: SALES.AMOUNT aggregation, SALES.SEASON conditional
-- file: (duckdb, databricks, bigquery) lone_alias.sql
select * from sales pivot (sum(amount) as total for season in ('spring'))
-- (duckdb) relation: names: shop, year, spring_total
-- (databricks) relation: names: shop, year, spring
-- (bigquery) relation: names: shop, year, total_spring
-- file: (duckdb, databricks, bigquery) two_aggregates.sql
select * from sales pivot (sum(amount) as total, count(*) as n for season in ('spring'))
-- (duckdb, databricks) relation: names: shop, year, spring_total, spring_n
-- (bigquery) relation: names: shop, year, total_spring, n_spring
-- file: (duckdb, databricks, bigquery) numbers.sql
select * from sales pivot (sum(amount) for year in (2024))
-- (duckdb, databricks) relation: names: shop, season, 2024
-- (bigquery) relation: names: shop, season, _2024
-- file: (bigquery) spelled_out.sql
select * from sales pivot (sum(amount) for year in (-2))
-- relation: names: shop, season, minus_2
-- file: (bigquery) digits.sql
select * from sales pivot (sum(amount) for season in ('1', ''))
-- relation: names: shop, year, 1, empty_string_value
-- file: (bigquery) dates.sql
select * from (select date '2024-01-31' as day, 1 as n) pivot (sum(n) for day in (date '2024-01-31'))
-- relation: names: _2024_01_31
-- file: (duckdb, databricks) fraction.sql
select * from sales pivot (sum(amount) for year in (1.5))
-- relation: names: shop, season, 1.5
-- file: no_aggregate.sql
select * from sales pivot (amount for season in ('spring'))
--                         ^^^^^^ error[invalid-query]: PIVOT needs an aggregate here
-- file: (duckdb, databricks) rows_of_values.sql
select * from sales pivot (sum(amount) for (season, year) in (('spring', 2024)))
-- (duckdb) relation: open: false
-- (databricks) relation: open: true
-- (duckdb) relation: names: shop, spring_2024
-- file: consumed.sql
select amount from sales pivot (sum(amount) for season in ('spring'))
--     ^^^^^^ error[unknown-column]: no column `amount` in scope
-- file: (snowflake) any_value.sql
select * from sales pivot (sum(amount) for season in (any order by season))
-- relation: status: partial warehouse-call; open: true
-- file: (duckdb) statement.sql
pivot sales on season in ('spring') using max(amount) group by shop
-- relation: columns: shop INTEGER | spring INTEGER
