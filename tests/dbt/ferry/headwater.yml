schema_files: [warehouse.sql]
