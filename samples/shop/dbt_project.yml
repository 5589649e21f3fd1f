name: shop
version: "1.0.0"
profile: shop

# Stands in for the loader that would fill the `raw` schema in production.
on-run-start:
  - "{{ load_raw_tables() }}"

vars:
  payment_methods: [card, bank_transfer, voucher]
  churn_after_days: 60

models:
  shop:
    staging:
      +materialized: view
    intermediate:
      +materialized: view
    marts:
      +materialized: table
      +schema: marts

seeds:
  shop:
    countries:
      +column_types:
        vat_rate: decimal(4,3)
