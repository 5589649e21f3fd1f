-- Precision and scale follow "Scale and precision in arithmetic operations" in Snowflake's reference.
-- dialect: snowflake
-- file: schema.sql
create table parts (weight number(7, 4), price number(12, 1), density float);
-- file: costs.sql
select
  weight + price as total,
  weight * price as product,
  price / weight as quotient,
  price * density as inexact
from parts
-- column costs.TOTAL: type: NUMBER(16,4)
-- column costs.PRODUCT: type: NUMBER(19,5)
-- column costs.QUOTIENT: type: NUMBER(22,7)
-- column costs.INEXACT: type: FLOAT
