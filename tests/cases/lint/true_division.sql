-- `/` keeps the fraction in these.
-- dialect: duckdb, bigquery, snowflake, databricks
select count(x) / count(*) as share from t
