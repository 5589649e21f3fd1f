packages:
  - local: tariffs
