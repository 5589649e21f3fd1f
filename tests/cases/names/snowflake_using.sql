-- Snowflake settles a repeated name for the first of the tables that USING joins.
-- dialect: snowflake
-- file: schema.sql
create table sales (id int, token int, price int);
create table moves (sale_id int, token varchar);
create table fees (id int, fee int);
create external table drops (batch varchar as (value:batch::varchar)) location = @landing;
-- file: with_using.sql
with twice as (select id, token, price, price from sales)
select token, price from twice t join moves m on m.sale_id = t.id join fees using (id)
--     ^^^^^ type: NUMBER(38,0)
-- file: without_using.sql
select token from sales s join moves m on m.sale_id = s.id
--     ^^^^^ error[ambiguous-column]
-- file: external.sql
select value:id::number as id, truncate(sysdate(), 'hour') as hour from drops
