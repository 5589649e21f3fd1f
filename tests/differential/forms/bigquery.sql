{{int64|numeric|float64|bignumeric}} + {{int64|numeric|float64|bignumeric}}
{{int64|numeric|float64|bignumeric}} / {{int64|numeric|float64}}
{{date|datetime|timestamp|time}} - {{date|datetime|timestamp|interval|int64}}
{{string|bytes|array}} || {{string|bytes|array}}
{{int64|bytes}} & {{int64|bytes}}
{{int64}} << {{int64}}
{{date|datetime|timestamp|time}} < {{string}}
{{bool}} or {{bool}}
{{string}} like any ({{string}}, {{string}})
{{int64|string}} in unnest({{array}})
({{int64}}, {{string}}) in (select ({{int64}}, {{string}}) from t)
({{int64}}, {{string}}) = {{struct}}
if({{bool}}, {{}}, {{}})
if({{bool}}, {{array|struct}}, {{array|struct}})
ifnull({{date|datetime|timestamp}}, {{date|datetime|string}})
coalesce({{numeric|bignumeric}}, {{int64|float64}})
cast({{}} as string)
cast({{}} as float64)
cast({{}} as bytes)
cast({{}} as datetime)
cast({{}} as time)
cast({{}} as interval)
cast({{}} as json)
cast({{}} as text)
cast({{array}} as array<float64>)
cast({{struct}} as struct<p float64, q bytes>)
safe_cast({{}} as numeric)
cast({{date|timestamp|numeric|bytes}} as string format {{string}})
cast({{string}} as date format {{string}})
cast({{string}} as int64 format '999')
[{{}}, {{}}]
array<float64>[{{int64|float64}}]
array<date>[{{string|date}}]
array(select {{}} from t)
struct({{}} as p, {{}} as q)
struct<p numeric, q string>({{int64|float64}}, {{string}})
({{array|struct|json}})[offset({{int64}})]
({{array|struct|json}})[{{int64|string}}]
({{array|struct}})[safe_ordinal({{int64}})]
({{struct|json}}).a
interval {{int64}} day
date_add({{date|datetime|timestamp}}, interval {{int64}} month)
date_sub({{date|datetime|timestamp}}, interval {{int64}} hour)
datetime_add({{date|datetime|timestamp}}, interval {{int64}} minute)
timestamp_sub({{date|datetime|timestamp}}, interval {{int64}} day)
timestamp_add({{date|datetime|timestamp}}, interval {{int64}} year)
time_add({{time}}, interval {{int64}} second)
generate_date_array({{date}}, {{date}}, interval {{int64}} week)
extract(date from {{date|datetime|timestamp}})
extract(hour from {{}})
extract(isoweek from {{}})
extract(day from {{timestamp}} at time zone {{string}})
format('%d %s', {{int64}}, {{string}})
format('%.2f %t', {{float64|numeric}}, {{}})
normalize({{string}}, nfkc)
select array_agg({{}} ignore nulls order by {{}} limit {{int64}}) as x from t
select array_agg(distinct {{}}) as x from t
select string_agg({{string}}, {{string}} order by {{}}) as x from t
select sum({{int64}} order by {{}}) as x from t
select max({{}} ignore nulls) as x from t
select any_value({{}} having max {{}}) as x from t
select last_value({{}} ignore nulls) over (order by {{}}) as x from t
select lag({{}} ignore nulls) over (order by i) as x from t
select array_agg({{}} order by i) over () as x from t
select sum(i) over (order by i rows between {{int64}} preceding and {{int64}} following) as x from t
select sum(i) over (order by {{int64|numeric|date}} range {{int64|float64}} preceding) as x from t
select rank() over (order by {{}} rows unbounded preceding) as x from t
select percentile_cont({{float64|numeric|int64}}, {{float64}}) over (partition by {{}}) as x from t
select percentile_disc({{}}, 0.5) over () as x from t
select e, n from t, unnest({{array}}) as e with offset as n
select e from t left join unnest({{array}}) as e
select count(*) as n from t group by {{}}
select i from t order by {{}}
select {{}} as x from t union distinct select {{}} from t
select {{}} as x from t except distinct select {{}} from t
select a from (select {{}} as a from t) union all select {{}} from t
select as value {{}} from t
select (select as struct {{}} as p).* from t
select x.* from (select {{struct|json}} as x from t)
with recursive r as (select {{}} as a from t union all select {{}} from r, t) select a from r
select * from (select {{}} as k, i as v from t) pivot (sum(v) as total for k in ({{}} as one))
select * from (select i as k, {{}} as v from t) pivot (max(v) for k in (1, -2, null))
select * from (select {{}} as a, {{}} as b from t) unpivot (v for k in (a, b))
