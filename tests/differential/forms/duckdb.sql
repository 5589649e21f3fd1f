{{decimal}} + {{decimal|integer|bigint|hugeint}}
{{decimal}} * {{decimal|integer|bigint|hugeint}}
{{decimal}} % {{decimal|integer|bigint|hugeint}}
{{date|timestamp|timestamp with time zone}} - {{date|timestamp|interval|integer}}
coalesce({{decimal|tinyint|ubigint}}, {{decimal|integer|bigint|hugeint|float}})
coalesce({{integer|varchar}}, {{integer|varchar}}, {{}})
{{}} // {{}}
{{}} ** {{}}
{{integer}} << {{}}
{{integer}} & {{}}
~ {{}}
{{varchar}} ilike {{varchar}}
{{varchar}} ~ {{varchar}}
{{varchar}} similar to {{varchar}}
{{varchar}} glob {{varchar}}
{{json}} -> {{varchar|integer}}
{{json}} ->> {{varchar|integer}}
{{integer[]}} && {{integer[]|varchar[]}}
{{integer[]}} @> {{}}
{{}} = any ({{integer[]|varchar[]}})
{{}} in {{integer[]|varchar[]|map}}
({{integer[]|varchar|map|json}})[{{integer|varchar}}]
({{}})[1:2]
({{struct}}).a
({{struct}})['b']
[{{}}, {{}}]
{'k': {{}}, 'name': {{}} }
map {'k': {{}} }
row({{}}, {{}})
if({{boolean}}, {{}}, {{}})
ifnull({{}}, {{}})
try_cast({{}} as uuid)
{{timestamp}} at time zone 'UTC'
interval ({{}}) hour
extract(epoch from {{}})
date_part('month', {{}})
date_trunc('week', {{}})
date_diff('day', {{date|timestamp}}, {{}})
strftime({{}}, '%Y')
strptime({{varchar}}, '%Y %z')
round({{}}, 1)
substring({{varchar}} from {{integer}} for {{integer}})
trim(both {{varchar}} from {{varchar}})
position({{varchar}} in {{varchar}})
list_transform({{integer[]|varchar[]}}, lambda e: e + {{integer}})
list_filter({{integer[]|varchar[]}}, lambda e, n: e > {{integer}})
list_reduce({{integer[]|varchar[]}}, lambda a, e: a || e)
[e * 2 for e in {{integer[]|double[]}}]
list_aggregate({{integer[]|varchar[]}}, 'sum')
struct_insert({{struct}}, c := {{}})
from_json({{json}}, '{"a": ["DATE"]}')
select unnest({{integer[]|struct[]}}) as x from t
select e from t, unnest({{integer[]|struct[]}}) as u (e)
select r from t, range({{integer}}, {{integer}}) as u (r)
select quantile_cont({{}}, 0.5) as x from t
select percentile_disc([0.1, 0.9]) within group (order by {{}}) as x from t
select x from t, (values ({{}}), ({{}})) as v (x)
