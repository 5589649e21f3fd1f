generated:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: generated.duckdb
      threads: 2
      settings:
        # In DuckDB 1.5.1 this rewrite ends in an internal error on some joins to a deduplicated view.
        disabled_optimizers: top_n_window_elimination
