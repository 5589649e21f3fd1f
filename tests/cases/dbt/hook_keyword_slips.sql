-- A slip in the keywords that start a hook is no vendor's command.
-- project: dbt
-- file: models/a.sql
{{ config(post_hook="insert intto logs select 1") }} select 1 as a
--                          ^^^^^ error[syntax-error]: expected `into`
-- file: models/b.sql
{{ config(pre_hook="create table iif not exists logs (a int)") }} select 1 as a
--                               ^^^ error[syntax-error]: expected `if`
