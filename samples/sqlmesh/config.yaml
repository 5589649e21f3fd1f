gateways:
  local:
    connection:
      type: duckdb
default_gateway: local

model_defaults:
  dialect: duckdb
  start: 2024-01-01

variables:
  staging: stage
  sizes: [small, large]
