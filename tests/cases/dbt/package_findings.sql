-- Only a package's errors are shown.
-- project: dbt
-- file: dbt_packages/extras/dbt_project.yml
name: extras
-- file: dbt_packages/extras/models/warned.sql
select no_such_function(1) as a
-- file: dbt_packages/extras/models/wrong.sql
select b from {{ ref('warned') }}
--     ^ error[unknown-column]
