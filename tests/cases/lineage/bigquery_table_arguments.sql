-- A query that is passed to a table function is followed, and a model is no table to declare.
-- dialect: bigquery
-- file: schema.sql
create table notes (id int64, body string, vec array<float64>);
-- file: embedded.sql
select id, ml_generate_embedding_result as v
from ml.generate_embedding(model words, (select id, body as content from notes))
-- column embedded.id: type: INT64; lineage: notes.id
-- column embedded.v: lineage: notes.body, notes.id
-- file: nearest.sql
select base.id, query.body, distance
from vector_search(table notes, 'vec', (select body, vec from notes), top_k => 2)
-- relation: columns: id INT64 | body STRING | distance FLOAT64
-- column nearest.body: lineage: notes.body
-- file: mistaken.sql
select base.idd from vector_search(table notes, 'vec', table notes)
--          ^^^ error[unknown-column]: no field `idd` in `STRUCT<id INT64, body STRING, vec ARRAY<FLOAT64>>`
-- file: evaluated.sql
select * from ml.evaluate(model words, (select id, bdy from notes))
--                                                 ^^^ error[unknown-column]: no column `bdy` in scope
