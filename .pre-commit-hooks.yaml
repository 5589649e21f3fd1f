# Each run analyses the whole project, so one run takes all the changed files.
- id: headwater
  name: headwater
  description: Check the changed SQL and YAML, and what they break downstream
  entry: headwater check
  language: python
  files: (?i)\.(sql|ya?ml|csv)$
  exclude: (^|/)\.
  require_serial: true

- id: headwater-system
  name: headwater
  description: The same, with the headwater that is on PATH
  entry: headwater check
  language: system
  files: (?i)\.(sql|ya?ml|csv)$
  exclude: (^|/)\.
  require_serial: true
