-- In Snowflake, a dot in a source's column is part of its name, unless what stands before it is a listed variant.
-- dialect: snowflake
-- project: dbt
-- file: models/raw.yml
sources:
  - name: raw
    tables:
      - name: visits
        columns:
          - {name: report.made_at, data_type: date}
          - {name: Month, data_type: boolean}
          - {name: Month.Share, data_type: float}
          - {name: payload, data_type: variant}
          - {name: payload.device, data_type: text}
-- file: models/typed.sql
select "report.made_at" as made_at, "Month.Share" as share from {{ source('raw', 'visits') }}
-- relation typed: columns: MADE_AT DATE | SHARE FLOAT
-- file: models/whole.sql
select * from {{ source('raw', 'visits') }}
-- relation whole: names: REPORT.MADE_AT, MONTH, MONTH.SHARE, PAYLOAD
