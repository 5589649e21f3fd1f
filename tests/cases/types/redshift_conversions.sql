-- Numbers and dates convert to text in comparisons and arguments, but text that is no number is refused.
-- dialect: redshift
-- file: schema.sql
create table codes (id integer, label varchar(12), issued date);
-- file: mixed.sql
select id = label as same, len(issued) as width, dateadd(month, 1, issued) as renewed from codes
-- relation mixed: columns: same boolean | width integer | renewed timestamp without time zone
-- file: wrong.sql
select id from codes where id = 'seven'
-- | error[invalid-cast]: is not a valid `integer`
