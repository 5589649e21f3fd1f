-- Templates see tests in `graph`, and the members of relations and columns. What is not modelled is unknown, and no error.
-- project: dbt
-- file: models/loans.sql
select 1 as loan_id, 'open' as state
-- file: models/schema.yml
models: [{name: loans, columns: [{name: loan_id, data_tests: [unique]}]}]
-- file: models/tested.sql
select 0 as n
{% if execute %}{% for node in graph.nodes.values() if node.resource_type == 'test' %}
, '{{ node.test_metadata.name }} {{ node.column_name }} {{ node.attached_node }}' as test
{% endfor %}{% endif %}
-- relation tested: sql: select 0 as n , 'unique loan_id model.shop.loans' as test
-- file: models/relations.sql
select '{{ ref("loans").replace_path(identifier="fines").include(database=false, schema=false) }}' as other
-- relation relations: sql: select '"fines"' as other
-- file: models/columns.sql
select 0 as n {% for column in adapter.get_columns_in_relation(ref('loans')) if column.is_string() %}, {{ column.quoted }}{% endfor %}
from {{ ref('loans') }}
-- relation columns: names: n, state
-- file: models/checksum.sql
select '{{ model.checksum.checksum }}' as version
-- relation checksum: status: complete
