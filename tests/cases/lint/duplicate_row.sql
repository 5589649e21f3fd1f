-- project: dbt
-- file: models/schema.yml
seeds:
  - {name: codes, columns: [{name: code, data_tests: [unique]}, {name: note, data_tests: [{unique: {config: {where: "false"}}}]}]}
models:
  - {name: rates, columns: &tested [{name: currency, data_tests: [unique]}]}
  - {name: joined, columns: *tested}
  - {name: merged, columns: *tested}
  - {name: near_misses, columns: *tested}
-- file: seeds/codes.csv
code,note
a,x
,x
,x
"a",y
-- | warning[duplicate-row]: a second row has `a`, but `code` must be unique
-- file: models/rates.sql
with listed as (select * from (values (1, 'EUR'), (2, 'USD'), (3, 'EUR')) as t (id, code))
--                                                                ^^^^^ warning[duplicate-row]: a second row has `'EUR'`, but `currency` must be unique
select code as currency from listed
-- file: models/joined.sql
with names (code, name) as (select * from (values ('a', 'Euro'), ('b', 'Euro'), ('a', 'Yen')) as t)
--                                                                               ^^^ warning[duplicate-row]
select c.code as currency, n.name from {{ ref('codes') }} c left join names n on n.code = c.code
-- file: models/merged.sql
select distinct currency from (values ('EUR'), ('EUR')) as t (currency)
-- file: models/near_misses.sql
select * from (values (1, 'EUR'), (1, 'eur'), (1, null), (1, null)) as t (id, currency)
