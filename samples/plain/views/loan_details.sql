create view loan_details as
select
    loans.*,
    books.title,
    books.genre,
    books.replacement_cost,
    greatest(coalesce(loans.returned_on, current_date) - loans.due_on, 0) as days_late
from loans
join books using (book_id);
