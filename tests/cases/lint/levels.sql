-- The last override that matches wins, and an unknown name gets a suggestion.
-- file: headwater.yml
rules:
  null-comparison: error
  unused-ctes: off
-- | warning[invalid-project]: there is no rule `unused-ctes`
-- = help: did you mean `unused-cte`?
overrides:
  - paths: [old/]
    rules: {null-comparison: off, unknown-function: info}
  - paths: [old/kept.sql]
    rule: {}
--  ^^^^ warning[invalid-project]: there is no setting `rule`
--  = help: did you mean `rules`?
    rules: {null-comparison: warning}
functions: ["geo_*"]
-- file: new.sql
select 1 = null as a, Geo_Hash(1) as b
--     ^^^^^^^^ error[null-comparison]
-- file: old/dropped.sql
select 1 = null as a, own_hash(1) as b
--                    ^^^^^^^^ info[unknown-function]
-- file: old/kept.sql
select 1 = null as a
--     ^^^^^^^^ warning[null-comparison]
