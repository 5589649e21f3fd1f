seeds:
  - name: raw_loans
    config: {delimiter: ";"}
