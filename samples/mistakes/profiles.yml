mistakes:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: mistakes.duckdb
