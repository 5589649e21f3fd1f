{{decimal}} + {{decimal|int|bigint|float|string}}
{{decimal}} * {{decimal|int|bigint}}
{{decimal|int}} / {{decimal|int|bigint}}
{{decimal}} % {{decimal|tinyint|bigint}}
{{date|timestamp|timestamp_ntz|string}} - {{date|timestamp|int|interval day|interval hour|interval month}}
{{interval day|interval hour|interval month}} + {{date|timestamp|interval day to second|interval day}}
{{interval day|interval month}} * {{int|double}}
coalesce({{decimal|tinyint|float|string}}, {{decimal|int|bigint|double}})
coalesce({{date|timestamp_ntz|string}}, {{date|timestamp|timestamp_ntz}}, {{}})
{{int|decimal}} div {{int|decimal}}
{{int}} & {{int|bigint}}
{{int|bigint}} << {{int}}
~ {{int}}
{{}} <=> {{}}
{{boolean}} is true
{{string}} ilike {{string}}
{{string}} rlike {{string}}
{{string}} like any ('a%', {{string}})
({{array|map|struct}})[{{int|string}}]
({{struct|array|map}}).a
doc:a.b[0]
({{}})::string
({{}})::double
try_cast({{}} as timestamp_ntz)
cast({{}} as variant)
cast({{}} as binary)
cast({{}} as interval day)
cast({{array|variant}} as array<date>)
cast({{map|variant}} as map<string, double>)
cast({{struct|variant}} as struct<p: bigint, q: string>)
struct({{}} as k, i, {{}})
extract(hour from {{}})
date_part('month', {{}})
dateadd(month, {{int}}, {{date|timestamp|timestamp_ntz}})
datediff(hour, {{date|timestamp}}, {{timestamp|string}})
substring({{string}} from {{int}} for {{int}})
trim(both {{string}} from {{string}})
position({{string}} in {{string}})
round({{decimal|int|double}}, 1)
transform({{array}}, (e, n) -> e + {{int}})
filter({{array}}, e -> e > {{int|string}})
aggregate({{array}}, {{bigint|double}}, (a, e) -> a + e)
map_filter({{map}}, (k, v) -> v = {{int}})
select e from t lateral view explode({{array}}) u as e
select u.* from t, lateral posexplode({{array|map}}) as u
select u.* from t, lateral variant_explode({{variant}}) as u
select stack(2, 'a', {{int|string}}, 'b', {{int|string}}) as (k, v) from t
select percentile_cont(0.5) within group (order by {{}}) as x from t
select mode() within group (order by {{}}) as x from t
select listagg({{string}}, ',') within group (order by {{}}) as x from t
select count(*) filter (where {{boolean}}) as x from t
select lag({{}}) over () as x from t
select x from t, lateral (select {{}} as x) as v
