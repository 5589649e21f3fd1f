-- project: dbt
-- file: models/a.sql
select id from {{ ref('b') }}
-- | error[dependency-cycle]: a -> b -> c -> a
-- file: models/b.sql
select id from {{ ref('c') }}
-- file: models/c.sql
select id from {{ ref('a') }}
-- file: models/below.sql
select id, missing from {{ ref('c') }}
--         ^^^^^^^ error[unknown-column]
-- relation b: status: failed
