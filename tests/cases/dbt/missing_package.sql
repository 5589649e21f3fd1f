-- On a bare clone, what a package would give is unknown, and the rest is checked.
-- project: dbt
-- file: packages.yml
packages:
  - {package: dbt-labs/dbt_utils, version: 1.3.0}
-- | warning[missing-package]: `dbt-labs/dbt_utils` is not installed
-- = help: run `dbt deps`
-- file: seeds/orders.csv
id
1
-- file: models/keyed.sql
select {{ dbt_utils.generate_surrogate_key(['id']) }} as order_key, o.idd from {{ ref('orders') }} as o
-- | error[unknown-column]
-- file: models/spine.sql
{{ dbt_utils.date_spine('day', 'a', 'b') }}
-- file: models/packaged.sql
select id from {{ ref('from_a_package') }}
-- file: models/typo.sql
select {{ no_such_macro() }} as a
-- | error[template-error]: `no_such_macro`
-- relation spine: status: partial missing-package
-- relation packaged: names: id
