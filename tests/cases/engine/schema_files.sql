-- DDL gives a source its columns, and declares functions.
-- project: dbt
-- file: headwater.yml
schema_files: [ddl/raw.sql]
-- file: ddl/raw.sql
create table raw.orders (id bigint, amount decimal(10, 2));
create macro with_tax(amount) as amount * 1.2;
-- file: models/sources.yml
sources:
  - name: raw
    tables:
      - name: orders
-- file: models/staged.sql
select id, with_tax(amount) as gross, amont from {{ source('raw', 'orders') }}
--     ^^ type: BIGINT; lineage: orders.id
--                                    ^^^^^ error[unknown-column]
--                                    = related: ddl/raw.sql:1:37
