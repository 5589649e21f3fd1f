-- The session settings of the profile say whether Spark runs in ANSI mode.
-- dialect: databricks
-- file: dbt_project.yml
name: shop
profile: shop
-- file: profiles.yml
shop:
  target: dev
  outputs:
    dev: {type: databricks, schema: s, session_properties: {ANSI_MODE: "False"}}
-- file: models/m.sql
select coalesce('a', 0) as x, true = 1 as y
-- relation m: columns: x string | y boolean
