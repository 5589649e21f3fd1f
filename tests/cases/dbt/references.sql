-- A reference that dbt would refuse is one error, and its reader is still checked.
-- project: dbt
-- file: models/properties.yml
sources:
  - name: raw
    tables: [{name: orders}]
groups: [{name: finance, owner: {name: Desk}}]
exposures:
  - name: board
    type: dashboard
    owner: {name: Desk}
    depends_on: ["ref('gone')"]
-- | error[unknown-ref]: there is no model `gone`
-- file: models/customers.sql
select 1 as id
-- file: models/old.sql
{{ config(enabled=false) }} select * from {{ ref('long_gone') }}
-- file: models/secret.sql
{{ config(access='private', group='finance') }} select 1 as id
-- file: models/insider.sql
{{ config(group='finance') }} select id from {{ ref('secret') }}
-- file: models/reader.sql
select id from {{ ref('custmers') }}
--                    ^^^^^^^^^^ error[unknown-ref]: there is no model `custmers`
--                    = help: did you mean `customers`?
union all select id from {{ source('raw', 'order') }}
-- | error[unknown-ref]: there is no source `raw.order`
-- = help: did you mean `raw.orders`?
union all select id from {{ ref('old') }}
-- | error[unknown-ref]: is disabled
union all select id from {{ ref('secret') }}
-- | error[unknown-ref]: private to the group `finance`
-- file: models/late.sql
select 1 as id {% if execute %} from {{ ref('customers') }} {% endif %}
-- | error[template-error]: dbt cannot tell that this depends on `customers`
-- file: models/hooked.sql
{{ config(post_hook="delete from {{ ref('customers') }}") }} select 1 as id
-- relation hooked: depends_on: customers
-- relation reader: status: failed; names: id
