-- While dbt parses a version of a model, `this` is called after its file, so these two build different tables.
-- project: dbt
-- file: models/versions.yml
models: [{name: gps, latest_version: 1, versions: [{v: 1, defined_in: gps}, {v: 2}]}]
-- file: models/gps.sql
{{ config(alias=this.name ~ '_bus') }} select 1 as a
-- file: models/gps_v2.sql
{{ config(alias=this.name ~ '_bus') }} select 2 as a
