{{decimal}} + {{decimal|integer|bigint|real}}
{{decimal}} * {{decimal|integer|bigint}}
{{decimal|integer}} / {{decimal|integer|bigint}}
{{decimal}} % {{decimal|tinyint|bigint}}
{{date|timestamp|timestamp with time zone|time}} - {{date|timestamp|interval day to second|interval year to month}}
{{varchar|char|array}} || {{varchar|char|array|integer}}
coalesce({{decimal|tinyint|real}}, {{decimal|integer|bigint|double}})
coalesce({{varchar|char}}, {{varchar|char}})
coalesce({{date|timestamp|timestamp with time zone}}, {{date|timestamp|timestamp with time zone}}, {{}})
{{varchar|char}} like {{varchar}} escape {{varchar}}
{{integer}} > all (select {{bigint}} from t)
({{array|map|row}})[{{integer|varchar}}]
({{row}}).a
array[{{}}, {{}}]
row({{}}, {{}})
if({{boolean}}, {{}})
if({{boolean}}, {{varchar|integer}}, {{varchar|integer}})
try({{}})
try_cast({{}} as uuid)
cast({{}} as json)
cast({{}} as varbinary)
cast({{}} as double)
cast({{}} as char(2))
cast({{}} as time with time zone)
cast({{array|json}} as array(date))
cast({{map|json}} as map(varchar, double))
cast({{row|json}} as row(p bigint, q varchar))
{{timestamp|time|timestamp with time zone}} at time zone {{varchar}}
extract(day from {{}})
extract(dow from {{date|timestamp}})
extract(timezone_hour from {{}})
format('%s', {{}})
normalize({{varchar}}, nfkc)
substring({{varchar}} from {{integer}} for {{integer}})
trim(leading {{varchar}} from {{varchar|char}})
position({{varchar}} in {{varchar}})
json_value({{varchar}}, 'lax $.a' returning date)
json_query({{varchar}}, 'lax $.a')
json_exists({{varchar}}, 'lax $.a')
json_object('k': {{integer|varchar}})
transform({{array}}, e -> e + {{integer}})
filter({{array}}, e -> e > {{integer|varchar}})
any_match({{array}}, e -> {{boolean}})
reduce({{array}}, {{bigint|double}}, (a, e) -> a + e, a -> a)
zip_with({{array}}, {{array}}, (a, b) -> coalesce(a, b))
array_sort({{array}}, (a, b) -> {{integer}})
map_filter({{map}}, (k, v) -> v = {{integer}})
transform_values({{map}}, (k, v) -> {{}})
regexp_replace({{varchar}}, {{varchar}}, m -> upper(m[1]))
select e from t cross join unnest({{array}}) as u (e)
select k, v from t cross join unnest({{map|array}}) as u (k, v)
select e, n from t cross join unnest({{array}}) with ordinality as u (e, n)
select listagg({{varchar}}, ',') within group (order by {{}}) as x from t
select array_agg({{}} order by {{}}) as x from t
select count(*) filter (where {{boolean}}) as x from t
select lag({{}}) over () as x from t
select x from t, lateral (values ({{}}), ({{}})) as v (x)
