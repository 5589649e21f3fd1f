-- With no packages.yml, the lock tells which packages are missing.
-- project: dbt
-- file: package-lock.yml
packages: [{package: acme/audit, version: 1.0.0}]
--                   ^^^^^^^^^^ warning[missing-package]
-- file: models/m.sql
select {{ audit.stamp() }} as a
