-- A DuckDB source that names a CSV file has the columns of its header, and the types of its YAML.
-- project: dbt
-- file: data/boats.csv
id,rig
1,sloop
-- file: models/port.yml
sources:
  - name: port
    meta: {external_location: "data/{name}.csv"}
    tables:
      - {name: boats, columns: [{name: id, data_type: bigint}]}
      - {name: not_there_yet}
-- file: models/closed.sql
select id, rig, other from {{ source('port', 'boats') }} as b
--              ^^^^^ error[unknown-column]
-- column closed.id: type: BIGINT; lineage: boats.id
-- file: models/still_open.sql
select other from {{ source('port', 'not_there_yet') }}
