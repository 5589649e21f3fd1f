unit_tests:
  - name: counts_each_ticket
    model: route_totals
    given:
      - input: ref('routes')
        rows:
          - {route_code: N1, miles: 10}
      - input: ref('stg_tickets')
        format: csv
        rows: |
          ticket_id,route_code,fare
          1,N1,5
    expect:
      rows:
        - {route_code: N1, tickets_sold: 1}
