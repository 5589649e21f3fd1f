seeds:
  - name: routes
    description: The crossings that we sail.
    columns:
      - name: route_code
        data_tests: [unique]
