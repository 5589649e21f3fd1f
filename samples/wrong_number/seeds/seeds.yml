seeds:
  - name: orders
    columns:
      - {name: order_id, data_tests: [unique]}
  - name: items
    columns:
      - {name: item_id, data_tests: [unique]}
