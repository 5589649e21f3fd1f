-- A mistake in a hook is reported where the hook is written, and once however many models inherit it.
-- project: dbt
-- file: dbt_project.yml
name: shop
models:
  shop:
    shared:
      +pre-hook: "delete from {{ ref('gone') }}"
--                                   ^^^^^^ error[unknown-ref]
-- file: models/shared/a.sql
select 1 as id
-- file: models/shared/b.sql
select 1 as id
-- file: models/schema.yml
models:
  - name: in_yaml
    config:
      post_hook:
        - select 1
        - sql: |
            delete from {{ this }}
            where id in (select id from {{ ref('lost') }})
--                                             ^^^^^^ error[unknown-ref]
-- file: models/in_yaml.sql
select 1 as id
-- file: models/in_call.sql
{{ config(post_hook=["select 1", "select {{ 1 ? 2 }}"]) }}
--                                            ^ error[template-error]: in a post-hook
select 1 as id
-- file: models/computed.sql
{{ config(post_hook="delete from {{ ref('" ~ "nowhere') }}") }}
-- | error[unknown-ref]: nowhere
select 1 as id
