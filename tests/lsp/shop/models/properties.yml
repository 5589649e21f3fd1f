sources:
  - name: raw
    tables:
      - name: orders
        columns:
          - name: id
            data_type: integer
            description: The order's <b>number</b>.
            data_tests: [not_null]
          - name: customer_id
            data_type: integer
          - name: cents
            data_type: integer
          - name: address
            data_type: struct(city varchar, zip integer)

models:
  - name: stg_orders
    description: One row an order.
    columns:
      - name: amount
        description: In cents.
  - name: orders
    columns:
      - name: amount
        data_tests:
          - relationships:
              to: ref('stg_orders')
              field: amount
