wrong_number:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: wrong_number.duckdb
