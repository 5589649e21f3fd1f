{{numeric|integer|real}} + {{numeric|smallint|bigint|double precision}}
{{date|timestamp without time zone|timestamp with time zone}} - {{date|timestamp without time zone|interval|integer}}
coalesce({{text|character varying|character}}, {{text|character varying|character}})
coalesce({{numeric|integer|real}}, {{numeric|smallint|bigint|double precision}}, {{numeric}})
case when flag then {{character varying|character}} else {{text|character varying|character}} end
{{}} ^ {{}}
{{integer}} << {{}}
{{integer}} & {{}}
{{integer}} # {{}}
@ {{}}
{{text}} ilike {{text}}
{{text}} ~* {{text}}
{{text}} similar to {{text}}
{{jsonb|json}} -> {{text|integer}}
{{jsonb|json}} ->> {{text|integer}}
{{jsonb|json}} #>> {{text[]}}
{{jsonb}} ? {{text}}
{{jsonb}} - {{}}
{{jsonb|integer[]|daterange}} @> {{}}
{{integer[]|daterange}} && {{integer[]|text[]|daterange}}
{{integer[]|text[]}} || {{}}
{{}} = any ({{integer[]|text[]}})
{{}} is true
({{integer[]|jsonb}})[{{integer|text}}]
({{}})[1:2]
array[{{}}, {{}}]
row({{}}, {{}})
({{}})::text
({{}})::jsonb
({{}})::uuid
({{}})::interval
({{}})::double precision
({{}})::text[]
date({{}})
{{timestamp without time zone|timestamp with time zone}} at time zone {{text}}
({{date}}, {{date}}) overlaps ({{date}}, {{}})
{{}} collate "C"
extract(epoch from {{}})
date_trunc('week', {{}})
to_char({{}}, 'YYYY')
round({{}}, 1)
make_interval(days => {{}})
substring({{text}} from {{integer|text}})
trim(both {{text}} from {{text}})
position({{text}} in {{text}})
overlay({{text}} placing {{text}} from {{integer}})
to_tsvector({{text}}) @@ to_tsquery('english', {{text}})
select unnest({{integer[]|text[]}}) as x from t
select e from t, unnest({{integer[]|text[]}}) as u (e)
select g from t, generate_series({{integer|date}}, {{integer|date}}, {{integer|interval}}) as g
select e.* from t, jsonb_each({{jsonb}}) as e
select e.value from t, jsonb_array_elements_text({{jsonb}}) as e
select percentile_cont(0.5) within group (order by {{}}) as x from t
select percentile_disc(array[0.1, 0.9]) within group (order by {{}}) as x from t
select mode() within group (order by {{}}) as x from t
select rank({{integer}}) within group (order by {{integer}}) as x from t
select count(*) filter (where {{}}) as x from t
select x from t, lateral (values ({{}}), ({{}})) as v (x)
