-- A setting that matches nothing has less checked than its author believes.
-- file: dbt_project.yml
name: shop
seed-paths: [seed]
--           ^^^^ warning[unmatched-pattern]: no files in `seed`
--           = help: did you mean `seeds`?
analysis-paths: [analyses]
-- file: headwater.yml
tags: {pii: {forbidden_in: [models/public/, model/public/]}}
--                                          ^^^^^^^^^^^^^ warning[unmatched-pattern]: matches no file
--                                          = help: did you mean `models/public/`?
overrides: [{paths: [marts/, "!gone/"], rules: {unused-cte: error}}]
--                   ^^^^^^ warning[unmatched-pattern]
complete_sources: [raw, stripe]
--                      ^^^^^^ warning[unmatched-pattern]: matches no source
-- file: seeds/rates.csv
rate
1
-- file: models/s.yml
sources: [{name: raw, tables: [{name: t}]}]
-- file: models/public/a.sql
select 1 as a
