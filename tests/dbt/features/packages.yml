packages:
  - local: shelves
