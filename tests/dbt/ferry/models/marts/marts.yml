groups:
  - name: finance
    owner:
      name: Finance

models:
  - name: route_totals
    config:
      group: finance
      access: private
      contract:
        enforced: true
    constraints:
      - type: check
        expression: tickets_sold >= 0
    columns:
      - name: route_code
        data_type: varchar
        constraints:
          - type: primary_key
      - name: tickets_sold
        data_type: bigint
      - name: top_fare_per_mile
        data_type: double

  - name: harbours
    latest_version: 2
    config:
      group: finance
      materialized: view
    columns:
      - name: harbour
      - name: tickets_sold
    versions:
      - v: 1
        columns:
          - include: all
            exclude: [tickets_sold]
      - v: 2

  - name: days
    time_spine:
      standard_granularity_column: date_day
    columns:
      - name: date_day
        granularity: day

exposures:
  - name: harbour_board
    type: dashboard
    owner:
      name: Operations
    depends_on:
      - ref('harbours', v=1)
      - ref('daily_sales')
