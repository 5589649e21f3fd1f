version: 2

models:
  - name: stg_customers
    columns:
      - name: customer_id
        data_tests: [unique, not_null]
      - name: email
        description: Trimmed and in lower case.
        config:
          tags: [pii]
      - name: country_code
        data_tests:
          - relationships:
              arguments:
                to: ref('countries')
                field: country_code
  - name: stg_products
    columns:
      - name: product_id
        data_tests: [unique, not_null]
  - name: stg_orders
    columns:
      - name: order_id
        data_tests: [unique, not_null]
      - name: status
        description: '{{ doc("order_status") }}'
        data_tests:
          - accepted_values:
              arguments:
                values: [placed, shipped, delivered, returned, cancelled]
      - name: is_sale
        description: Whether the order counts towards revenue.
  - name: stg_order_items
    columns:
      - name: order_item_id
        data_tests: [unique, not_null]
  - name: stg_payments
    description: Settled payments only.
    columns:
      - name: payment_id
        data_tests: [unique, not_null]
  - name: stg_page_views
    columns:
      - name: page_view_id
        data_tests: [unique, not_null]
