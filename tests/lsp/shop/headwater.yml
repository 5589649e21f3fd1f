dialect: duckdb
complete_sources: [raw]
