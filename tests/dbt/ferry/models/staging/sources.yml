sources:
  - name: booking
    tables:
      - name: tickets
        config:
          loaded_at_field: sold_at
          freshness:
            warn_after: {count: 2, period: day}
