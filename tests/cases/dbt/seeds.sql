-- A seed that the engine cannot load is an error, at the value that it stumbles on.
-- project: dbt
-- file: dbt_project.yml
name: shop
seeds:
  shop:
    typed: {+column_types: {days: integer}}
    widened: {+column_types: {isbn: bigint}}
-- file: seeds/typed.csv
id,days
1,14
2,a week
-- | error[invalid-seed]: `a week` does not fit the column `days`
-- file: seeds/wide.csv
id,isbn
1,9780000000002
-- | error[invalid-seed]: `9780000000002`
-- file: seeds/widened.csv
id,isbn
1,9780000000002
-- file: seeds/twins.csv
id,Title,title
-- | error[invalid-seed]: the same column
1,a,b
-- file: models/books.sql
select isbn from {{ ref('widened') }}
-- relation books: columns: isbn BIGINT
