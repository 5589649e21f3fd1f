-- dialect: postgres
-- file: nightly.sql
do $$ begin perform refresh_all(); end $$;
grant select on all tables in schema public to reporting;
-- file: templated.sql
select id from {% include 'table.sql' %}
--                ^^^^^^^ info[unrendered-template]
-- relation nightly: status: partial unsupported
-- relation templated: status: partial unsupported; open: true
