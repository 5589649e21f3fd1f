-- A quarter a day, up to the price of the book.
insert into fines (loan_id, member_id, amount)
select loan_id, member_id, least(days_late * 0.25, replacement_cost)
from loan_details
where days_late > 0
  and returned_on is not null
  and not exists (select 1 from fines where fines.loan_id = loan_details.loan_id);
