-- Forms that every engine parses. queries.py explains the gaps.
{{}} + {{}}
{{}} - {{}}
{{}} * {{}}
{{}} / {{}}
{{}} % {{}}
{{}} || {{}}
- {{}}
{{}} = {{}}
{{}} <> {{}}
{{}} < {{}}
{{}} >= {{}}
{{}} is distinct from {{}}
{{}} is null
{{bigint|date}} between {{bigint|date}} and {{bigint|date}}
{{}} in ({{}}, {{}})
{{}} like {{}}
{{boolean}} and {{boolean}}
not {{boolean}}
coalesce({{}}, {{}})
nullif({{}}, {{}})
greatest({{}}, {{}})
case when {{boolean}} then {{}} end
case when {{boolean}} then {{}} else {{}} end
case {{}} when {{}} then 1 else 0 end
extract(year from {{date}})
extract(second from {{}})
cast({{}} as integer)
cast({{}} as bigint)
cast({{}} as decimal(12, 3))
cast({{}} as boolean)
cast({{}} as date)
cast({{}} as timestamp)
cast({{}} as varchar(10))
select {{}} as x from t union all select {{}} from t
select {{}} as x from t intersect select {{}} from t
select i from t where {{}}
select i from t where {{}} in (select {{}} from t)
select count(*) as n from t group by {{}} is null
select distinct {{}} as x from t
select {{}} as x from t order by 1
select count(distinct {{}}) as n from t
select count(*) over (partition by {{}} order by {{}}) as n from t
select sum({{}}) as x, min({{}}) as y from t
select avg({{}}) as x from t
with u as (select {{}} as a, {{}} as b from t) select coalesce(a, b) as x from u
with u as (select {{}} as a from t), v as (select {{}} as a from t) select a from u full join v using (a)
