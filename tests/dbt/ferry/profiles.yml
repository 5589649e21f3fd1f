ferry:
  target: dev
  outputs:
    dev: {type: duckdb, path: ferry.duckdb, threads: 1, config_options: {threads: 1}}
