-- An id's entity comes from a test or a semantic model, and follows lineage.
-- project: dbt
-- file: models/schema.yml
sources:
  - name: raw
    tables:
      - {name: users, columns: [{name: id}]}
      - {name: banks, columns: [{name: id}]}
      - name: loans
        columns:
          - {name: user_id, data_tests: [{relationships: {arguments: {to: ref('people'), field: person_id}}}]}
          - {name: bank_id, data_tests: [{relationships: {arguments: {to: "source('raw', 'banks')", field: id}}}]}
          - {name: branch_id}
          - {name: card_id}
semantic_models:
  - name: card_facts
    model: ref('cards')
    entities: [{name: card, type: primary, expr: number}]
-- file: models/metricflow_time_spine.sql
select current_date as date_day
-- file: models/people.sql
select id as person_id from {{ source('raw', 'users') }}
-- file: models/cards.sql
select card_id as number from {{ source('raw', 'loans') }}
-- file: models/slips.sql
select l.user_id from {{ source('raw', 'loans') }} l
join {{ source('raw', 'users') }} u on u.id = l.bank_id
--                                     ^^^^^^^^^^^^^^^^ warning[mixed-entities]: this joins an id of `people.person_id` to one of `banks.id`
join {{ ref('cards') }} c on c.number = l.user_id
--                           ^^^^^^^^^^^^^^^^^^^^ warning[mixed-entities]: this joins an id of `card` to one of `people.person_id`
-- file: models/near_misses.sql
select l.user_id from {{ source('raw', 'loans') }} l
join {{ source('raw', 'users') }} u on u.id = l.user_id
join {{ source('raw', 'banks') }} b on b.id = l.branch_id
