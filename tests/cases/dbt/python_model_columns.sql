-- A Python model has the columns that its YAML lists, and may have more.
-- project: dbt
-- file: models/scores.py
def model(dbt, session):
    return session.sql("select 1")
-- file: models/scores.yml
models: [{name: scores, columns: [{name: score, data_type: double}]}]
-- file: models/best.sql
select score, other, socre from {{ ref('scores') }}
--                   ^^^^^ warning[likely-typo]: `score`
-- column best.score: type: DOUBLE
