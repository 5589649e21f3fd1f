-- A template's query over a seed is answered from the seed's file.
-- project: dbt
-- file: seeds/rigs.csv
rig,masts,family
sloop,1,small
ketch,2,small
yawl,2,
barque,3,tall
ketch,2,small
-- file: seeds/loaded.csv
rig
sloop
-- file: seeds/seeds.yml
seeds: [{name: loaded, config: {post-hook: "insert into {{ this }} values ('yawl')"}}]
-- file: macros/columns_for.sql
{% macro columns_for(query) %}
  {% call statement('values', fetch_result=true) %}{{ query }}{% endcall %}
  select {% for row in (load_result('values')['data'] if execute else []) %} 1 as is_{{ row[0] }}, {% endfor %} 0 as other
{% endmacro %}
-- file: models/by_count.sql
{{ columns_for('select rig as name from ' ~ ref('rigs') ~ ' group by rig order by count(*) desc, name') }}
-- relation by_count: status: complete; names: is_ketch, is_barque, is_sloop, is_yawl, other
-- file: models/filtered.sql
{{ columns_for("select distinct masts from " ~ ref('rigs') ~ " where family <> 'tall' order by 1 desc") }}
-- relation filtered: status: complete; names: is_2, is_1, other
-- file: models/by_name.sql
{% set table = run_query('select rig, masts from ' ~ ref('rigs') ~ ' where family is null or masts in (3)') %}
select {% for row in table %} {{ row.masts }} as {{ row['rig'] }}, {% endfor %} 0 as other
-- relation by_name: status: complete; names: yawl, barque, other
-- file: models/computed.sql
{{ columns_for('select upper(rig) as rig from ' ~ ref('rigs')) }}
-- relation computed: status: partial warehouse-call
-- file: models/cut.sql
{{ columns_for('select distinct rig from ' ~ ref('rigs') ~ ' limit 2') }}
-- relation cut: status: partial warehouse-call
-- file: models/hooked.sql
{{ columns_for('select rig from ' ~ ref('loaded')) }}
-- relation hooked: status: partial warehouse-call
