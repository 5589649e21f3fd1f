-- The columns of an UNPIVOT: `unpivot-name-last` and `unpivot-same-kinds`.
-- dialect: duckdb, databricks, snowflake, bigquery
-- file: schema.sql
create table stock (shop int, hats int, caps int, counted date, checked timestamp);
-- file: plain.sql
select * from (select shop, hats, caps from stock) unpivot (units for kind in (hats, caps))
-- (duckdb, databricks) relation: names: shop, kind, units
-- (snowflake) relation: names: SHOP, KIND, UNITS
-- (bigquery) relation: names: shop, units, kind
-- (duckdb, databricks, bigquery) column plain.units: nullable: false; lineage: stock.caps, stock.hats
-- (snowflake) column plain.units: nullable: false; lineage: STOCK.CAPS, STOCK.HATS
-- file: with_nulls.sql
select units from stock unpivot include nulls (units for kind in (hats, caps))
-- column with_nulls.units: nullable: true
-- file: (bigquery) integer_labels.sql
select kind from stock unpivot (units for kind in (hats as 1, caps as 2))
-- relation: columns: kind INT64
-- file: (duckdb) quoted_labels.sql
select kind from stock unpivot (units for kind in (hats as '1', caps as '2'))
-- relation: columns: kind VARCHAR
-- file: (duckdb, databricks, bigquery) date_and_timestamp.sql
select moment from stock unpivot (moment for kind in (counted, checked))
--                                                             ^^^^^^^ (bigquery) error[type-mismatch]: UNPIVOT cannot put `TIMESTAMP` in one column with `DATE`
-- file: (duckdb, bigquery) two_values.sql
select units, day from (select hats, caps, counted, counted + 1 as due from stock) unpivot ((units, day) for kind in ((hats, counted), (caps, due)))
-- (duckdb) relation: columns: units INTEGER | day DATE
-- (bigquery) relation: columns: units INT64 | day DATE
-- file: consumed.sql
select hats from stock unpivot (units for kind in (hats, caps))
--     ^^^^ error[unknown-column]: no column `hats` in scope
-- file: (duckdb) statement.sql
unpivot (select shop, hats, caps from stock) on columns(* exclude (shop)) into name kind value units
-- relation: columns: shop INTEGER | kind VARCHAR | units INTEGER
