-- dbt refuses what does not fit together in the semantic layer. It runs none of its SQL, so a fault there is a warning.
-- project: dbt
-- file: models/loans.sql
select 1 as loan_id, 14 as days, 'open' as state, date '2024-05-01' as lent_on
-- file: models/readers.sql
select 1 as reader_id, 30 as age
-- file: models/calendar.sql
select date '2024-05-01' as date_day
-- file: models/layer.yml
models:
  - name: calendar
    time_spine: {standard_granularity_column: date_day}
    columns: [{name: date_day, granularity: day}]
  - name: readers
    semantic_model: true
    columns: [{name: reader_id, entity: {type: primary, name: reader}}]
    metrics:
      - {name: reader_count, type: simple, agg: count, expr: reader_id}
      - {name: mean_age, type: simple, agg: average, expr: years}
--                                                         ^^^^^ warning[unknown-column]
semantic_models:
  - name: lending
    model: ref('loans')
    defaults: {agg_time_dimension: lent_on}
    entities: [{name: loan, type: primary, expr: loan_id}]
    dimensions:
      - {name: lent_on, type: time, type_params: {time_granularity: day}}
      - {name: stage, type: categorical}
--             ^^^^^ warning[unknown-column]: no column `stage`
      - {name: month, type: categorical, expr: "extract(month from lent_on)"}
--             ^^^^^ error[invalid-metric]: reserved
    measures:
      - {name: loan_days, agg: sum, expr: days, create_metric: true}
      - {name: late_days, agg: sum, expr: "greatest(dais - 7, 0)", agg_time_dimension: lent_at}
--                                                  ^^^^ warning[unknown-column]
--                                                                                     ^^^^^^^ error[invalid-metric]: no time dimension `lent_at`
      - {name: loan, agg: sum, expr: 1}
--             ^^^^ error[invalid-metric]: `loan` is already the name of an entity
  - name: returns
    model: ref('returned')
--             ^^^^^^^^^^ error[unknown-ref]
metrics:
  - name: open_days
    label: Open days
    type: simple
    type_params: {measure: loan_days}
    filter: "{{ Dimension('loan__stage') }} = 'open' and {{ TimeDimension('loan__lend_on', 'day') }} > '2024-01-01'"
--                                                                         ^^^^^^^^^^^^^ warning[invalid-metric]: `lend_on`
  - {name: lost, label: Lost, type: simple, type_params: {measure: {name: loan_dais}}}
--                                                                        ^^^^^^^^^ error[unknown-ref]: there is no measure `loan_dais`
  - name: days_a_reader
    label: Days a reader
    type: derived
    type_params:
      expr: total / reader_cuont
--                  ^^^^^^^^^^^^ warning[unknown-column]
      metrics: [{name: loan_days, alias: total}, reader_count]
saved_queries:
  - name: monthly
    query_params:
      metrics: [open_days, opne_days]
--                         ^^^^^^^^^ error[unknown-ref]: there is no metric `opne_days`
      group_by: ["TimeDimension('metric_time', 'month')", "Entity('reader')"]
exposures:
  - {name: board, type: dashboard, owner: {name: Desk}, depends_on: ["metric('open_days')"]}
-- relation board: depends_on: open_days
-- relation open_days: kind: metric; depends_on: lending
