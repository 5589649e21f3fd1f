name: generated
version: "1.0.0"
profile: generated

on-run-start:
  - "{{ create_sources() }}"

vars:
  start_date: "2020-01-01"
  statuses: [new, active, paused, closed]

models:
  generated:
    +materialized: table
    staging:
      +materialized: view
    marts:
      +schema: marts
