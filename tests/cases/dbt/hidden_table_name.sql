-- An alias hides its table's own name, also where an open table might have a struct of that name.
-- project: dbt
-- dialect: trino, bigquery
-- file: models/raw.yml
sources: [{name: port, tables: [{name: calls}, {name: device}]}]
-- file: models/boats.sql
select 1 as boat_id
-- file: models/listed_column.sql
select boats.boat_id from {{ ref('boats') }} as b cross join {{ source('port', 'calls') }}
--     ^^^^^ error[unknown-column]: no table `boats`
--     = help: FROM calls it `b`
-- file: models/alias_in_use.sql
select c.quay from {{ source('port', 'calls') }} as c where calls.pilot is null
--                                                          ^^^^^ error[unknown-column]: no table `calls`
-- file: models/struct.sql
select device.maker from {{ source('port', 'device') }} as d
-- file: models/struct_both_ways.sql
select d.device.maker, device.model from {{ source('port', 'device') }} as d
