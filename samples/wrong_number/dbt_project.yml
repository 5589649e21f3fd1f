# dbt builds this project and its tests pass, but `revenue` gives too much shipping.
name: wrong_number
profile: wrong_number
