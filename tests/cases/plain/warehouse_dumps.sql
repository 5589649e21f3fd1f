-- DDL as the warehouses write it out.
-- dialect: postgres, bigquery, snowflake, databricks
-- file: (postgres) dump.sql
CREATE TABLE raw.u (a integer);
CREATE RULE r AS
    ON DELETE TO raw.u DO INSTEAD ( SELECT 1 AS "?column?";
 SELECT 2 AS "?column?";
);
CREATE VIEW raw.v AS SELECT u.a FROM raw.u;
-- relation v: columns: a integer
-- file: (bigquery) external.sql
CREATE EXTERNAL TABLE raw.listed (a INT64) WITH PARTITION COLUMNS (day DATE) OPTIONS (format = 'CSV');
CREATE EXTERNAL TABLE raw.detected (a INT64) WITH PARTITION COLUMNS OPTIONS (format = 'CSV');
-- relation listed: columns: a INT64 | day DATE; open: false
-- relation detected: open: true
-- file: (snowflake) get_ddl.sql
create or replace database SHOP COMMENT='All of it';
create or replace schema RAW COMMENT='As loaded';
create or replace TRANSIENT TABLE ORDERS cluster by (ID)(
	ID NUMBER(38,0) NOT NULL autoincrement start 1 increment 1 noorder,
	MAIL VARCHAR(16777216) COLLATE 'en-ci' WITH MASKING POLICY SHOP.RAW.HIDE COMMENT 'Theirs',
	constraint PK primary key (ID) rely
)COMMENT='One row each';
create or replace schema MARTS;
create or replace secure view ORDERS(
	ID COMMENT 'The key'
) COMMENT='Tidy' as select id from raw.orders;
-- file: (snowflake) reader.sql
select mail from shop.raw.orders
-- relation: columns: MAIL VARCHAR(16777216)
-- file: (databricks) pipeline.sql
create table legs (note string, body string);
create or refresh private streaming table kept as select note from stream(legs);
create flow backfill as insert into once kept by name select body as note from legs;
-- column kept.note: lineage: legs.body, legs.note
