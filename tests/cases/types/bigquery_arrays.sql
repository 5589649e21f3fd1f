-- Arrays keep their element's type, and cannot be nested.
-- dialect: bigquery
-- file: schema.sql
create table posts (author string, tags array<string>, body json);
-- file: summary.sql
select approx_top_count(author, 3) as busiest, array_concat_agg(tags) as all_tags from posts
-- relation summary: columns: busiest ARRAY<STRUCT<value STRING, count INT64>> | all_tags ARRAY<STRING>
-- file: fields.sql
select json_query_array(body, '$.links') as links, json_value(body.title) as title from posts
-- relation fields: columns: links ARRAY<JSON> | title STRING
-- file: nested.sql
select array_agg(tags) as tag_lists from posts
-- | error[type-mismatch]: an array cannot hold arrays
