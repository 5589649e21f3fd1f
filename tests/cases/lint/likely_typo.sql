-- Each kind of evidence for a misspelt read of an open table, and names that only look like one.
-- project: dbt
-- file: models/raw.yml
sources:
  - name: raw
    tables:
      - {name: boats, columns: [{name: tonnage, data_type: integer}, {name: berth, data_type: integer}]}
      - {name: trips}
      - {name: ports}
-- file: models/by_listed_column.sql
select tonage from {{ source('raw', 'boats') }}
--     ^^^^^^ warning[likely-typo]: `tonnage`
--     = help: this is a guess: `boats` has that among its typed columns
-- file: models/by_other_reads.sql
select skipepr from {{ source('raw', 'trips') }} where skipper > '' order by skipper
--     ^^^^^^^ warning[likely-typo]: `skipper`
--     = help: this is a guess: the project reads that from `trips` elsewhere, and this only here
-- file: models/by_alias.sql
select moroedat as moored_at from {{ source('raw', 'trips') }}
--     ^^^^^^^^ warning[likely-typo]: `mooredat`
--     = help: this is a guess: its alias is `moored_at`
-- file: models/by_words.sql
select harbour_id, harbour_name, hrabour_depth, depth_unit from {{ source('raw', 'ports') }}
--                               ^^^^^^^^^^^^^ warning[likely-typo]: `harbour_depth`
-- file: models/near_misses.sql
select
    berths, line1, line2, xmin, ymin,  -- An ending, a number or a first letter is meant.
    tonnnage as tonnnage,  -- It is written twice.
    lenght as length  -- The table spells it so, since it is read twice.
from {{ source('raw', 'boats') }}
where lenght > 0
