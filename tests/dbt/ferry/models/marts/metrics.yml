semantic_models:
  - name: sales
    model: ref('daily_sales')
    defaults:
      agg_time_dimension: sold_on
    entities:
      - name: route
        type: primary
        expr: route_code
    dimensions:
      - name: sold_on
        type: time
        type_params:
          time_granularity: day
    measures:
      - name: takings
        agg: sum

metrics:
  - name: revenue
    label: Revenue
    type: simple
    type_params:
      measure: takings
