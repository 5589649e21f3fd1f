-- On a fresh clone, a hook or a test's argument may call a package that is not installed yet.
-- file: dbt_project.yml
name: shop
on-run-start: "{{ audit.begin() }}"
models:
  +post-hook: "{{ audit.note(this) }}"
-- file: packages.yml
packages: [{package: acme/audit, version: 1.0.0}]
--                   ^^^^^^^^^^ warning[missing-package]
-- file: models/m.sql
{{ config(pre_hook="{{ audit.lock(this) }}") }} select 1 as a
-- file: models/m.yml
models: [{name: m, columns: [{name: a, data_tests: [{accepted_values: {values: ["{{ audit.one() }}"]}}]}]}]
