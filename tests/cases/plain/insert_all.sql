-- One statement feeds several tables, each with lineage of its own.
-- dialect: snowflake
create table orders (id int, amount int);
create table ids (id int);
create table amounts (amount int);
insert all into ids (id) values (id) into amounts (amount) values (amount) select id, amount from orders;
-- column ids.id: lineage: ORDERS.ID
-- column amounts.amount: lineage: ORDERS.AMOUNT
