models:
  - name: stg_tickets
    data_tests:
      - holds:
          arguments:
            expression: fare >= 0
    columns:
      - name: route_code
        data_tests:
          - relationships:
              arguments:
                to: ref('routes')
                field: route_code
      - name: deck
        data_tests:
          - accepted_values:
              arguments:
                values: [upper, lower]
              config:
                severity: warn
                where: ticket_id > 0
      - name: fare
        description: "{{ doc('fare') }}"
