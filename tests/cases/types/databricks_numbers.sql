-- A literal counts with its own digits, text turns into a number, and a FLOAT beside an INT into a DOUBLE.
-- dialect: databricks
-- file: headwater.yml
ansi_mode: true
-- file: schema.sql
create table fares (cost decimal(7,2), fine decimal(38,12), seats int, load float, code string);
-- file: computed.sql
select cost * 12 as yearly, cost * seats as total, fine * fine as squared, code + seats as summed, load * seats as carried
from fares
-- relation computed: columns: yearly decimal(10,2) | total decimal(18,2) | squared decimal(38,6) | summed bigint | carried double
-- file: larger.sql
select greatest(code, seats) as n from fares
-- | error[type-mismatch]: `greatest` cannot take `int`
