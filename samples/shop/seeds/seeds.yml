version: 2

seeds:
  - name: countries
    description: The countries that the shop ships to.
    columns:
      - name: country_code
        description: ISO 3166-1 alpha-2.
        data_tests: [unique, not_null]
  - name: sales_targets
    description: What finance expects of each region, by month.
