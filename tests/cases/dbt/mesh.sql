-- Another project of a dbt Mesh excuses only the refs that name it.
-- project: dbt
-- file: dependencies.yml
projects:
  - name: finance
-- file: models/orders.sql
select 1 as id
-- file: models/theirs.sql
select amount from {{ ref('finance', 'ledger') }}
-- file: models/own_typo.sql
select id from {{ ref('ordrs') }}
--                    ^^^^^^^ error[unknown-ref]
-- file: models/project_typo.sql
select id from {{ ref('finanse', 'ledger') }}
--                               ^^^^^^^^ error[unknown-ref]
-- file: models/no_source.sql
select id from {{ source('finance', 'ledger') }}
--                                  ^^^^^^^^ error[unknown-ref]
-- file: models/no_macros.sql
select {{ finance.cents('id') }} as c from {{ ref('orders') }}
-- | error[template-error]: finance
