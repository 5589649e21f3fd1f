-- project: dbt
-- file: headwater.yml
tags:
  pii: {forbidden_in: [models/public/], cleared_by: [md5, count]}
-- file: models/sources.yml
sources:
  - name: crm
    tables:
      - name: people
        columns:
          - {name: email, tags: [pii]}
          - {name: city, tags: [place]}
-- file: models/people.sql
with source as (select * from {{ source('crm', 'people') }})
select id, lower(email) as contact, city from source
-- file: models/public/leaks.sql
select contact,
--     ^^^^^^^ warning[restricted-column]: `pii` data may not arrive here: people.email -> people.contact -> leaks.contact
--     = related: models/sources.yml:6:20
--     = related: models/people.sql:2:28
       md5(contact) || left(contact, 3) as partly
--                                         ^^^^^^ warning[restricted-column]
from {{ ref('people') }}
-- file: models/public/second_arm.sql
with both_kinds as (select md5(contact) as c from {{ ref('people') }} union all select contact from {{ ref('people') }})
select upper(c) as c from both_kinds
--                 ^ warning[restricted-column]
-- file: models/public/cleared.sql
with hashed as (select id, city, md5(trim(contact)) as hashed, contact from {{ ref('people') }})
select id, city, hashed,
       case when contact = '' then null else md5(contact) end as guarded,
       contact is not null as has_contact,
       count(contact) over () as contacts,
       row_number() over (order by contact) as n
from hashed where contact like '%@%'
