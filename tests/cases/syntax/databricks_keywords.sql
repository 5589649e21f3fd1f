-- Spark reserves hardly any word.
-- dialect: databricks
-- file: schema.sql
create table shifts (`from` timestamp, crew int);
-- file: argument.sql
select hour(from) as h, date_format(from, 'HH') as shown from shifts
-- relation: names: h, shown
-- file: alias.sql
select in.crew from shifts in join shifts o on o.crew = in.crew
-- relation: names: crew
-- file: dangling_as.sql
select crew from shifts as where crew = 3
-- relation: names: crew
-- file: cte_called_join.sql
with join as (select crew from shifts) select crew from join distribute by crew
