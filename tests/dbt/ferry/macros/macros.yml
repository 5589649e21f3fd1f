macros:
  - name: count_on_deck
    description: Counts the tickets of one deck.
    arguments:
      - name: deck
        type: string
