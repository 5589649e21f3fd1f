# Each run analyses whole projects, so one run takes all the changed files. pre-commit never names a deleted file, so the
# hook always runs, and asks git for those.
- id: headwater
  name: headwater
  description: Check the changed files of dbt and SQL projects, and what they break
  entry: headwater check --pre-commit
  language: python
  files: (?i)(\.(sqlx?|ya?ml|csv|py|md|js|json)|(^|/)\.dbtignore)$
  always_run: true
  require_serial: true

- id: headwater-system
  name: headwater
  description: The same, with the headwater that is on PATH
  entry: headwater check --pre-commit
  language: system
  files: (?i)(\.(sqlx?|ya?ml|csv|py|md|js|json)|(^|/)\.dbtignore)$
  always_run: true
  require_serial: true
