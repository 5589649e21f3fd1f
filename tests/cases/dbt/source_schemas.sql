-- A source is open, unless it is declared complete or a seed builds its table.
-- project: dbt
-- file: headwater.yml
complete_sources: [raw.by_s*]
-- file: seeds/loaded.csv
id
1
-- file: models/raw.yml
sources:
  - name: raw
    schema: "{{ target.schema }}"
    tables:
      - name: documented
        columns: &columns [{name: id, data_type: bigint}]
      - {name: by_meta, columns: *columns, config: {meta: {headwater: {complete: true}}}}
      - {name: by_setting, columns: *columns}
      - {name: by_seed, identifier: LOADED}
-- file: models/reader.sql
select id, other from {{ source('raw', 'documented') }}
union all select id, other from {{ source('raw', 'by_meta') }}
-- | error[unknown-column]: `other`
union all select id, second from {{ source('raw', 'by_setting') }}
-- | error[unknown-column]: `second`
union all select id, third from {{ source('raw', 'by_seed') }}
-- | error[unknown-column]: `third`
-- column reader.id: type: BIGINT
