- name: till.sales
  description: One row for each loaf that was sold.
  columns:
    sale_id: int
    loaf_id: int
    size: text
    cents: int
    sold_on: date
