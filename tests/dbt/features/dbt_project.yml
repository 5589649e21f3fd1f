# Uses as much of dbt as it can, so that real dbt can say what each model renders to.
name: library
profile: library
vars:
  fine: 25
  genres: [poetry, drama]
  loans: "{{ ref('loans') }}"
  opened: 2019-03-04
  shelves:
    width: 90
dispatch:
  - macro_namespace: shelves
    search_order: [library, shelves]
seeds:
  library:
    books:
      +column_types: {price: "decimal(6, 2)"}
models:
  library:
    +tags: [all]
    marts:
      +materialized: table
      +schema: marts
      +tags: nightly
      +meta: {owner: desk}
    retired:
      +enabled: "{{ target.type in ['redshift', 'postgres'] | as_bool }}"
  shelves:
    +alias: "{{ var('shelf_table', 'racks') }}"
