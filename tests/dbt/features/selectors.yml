selectors:
  - name: desk
    definition:
      union:
        - {method: tag, value: nightly, parents: true, parents_depth: 1}
        - exclude: [per_genre]
