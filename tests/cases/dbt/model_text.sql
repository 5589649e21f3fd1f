-- A model is one query, which dbt puts into a statement of its own.
-- project: dbt
-- file: models/ended.sql
select 1 as id;
--            ^ error[syntax-error]: cannot hold a `;`
-- file: models/in_comment.sql
select ';' as mark -- and no more;
-- file: models/two.sql
select 1 as id; select 2 as id
--              ^^^^^^ error[syntax-error]: a second statement
-- file: models/creates.sql
create table loans as select 1 as id
-- | error[syntax-error]: must be a query
-- file: models/scripted.py
def modle(dbt, session):
-- | error[invalid-project]: must define `model(dbt, session)`
    return dbt.ref("in_comment")
