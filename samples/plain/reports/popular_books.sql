select
    genre,
    title,
    count(*) as times_borrowed,
    rank() over (partition by genre order by count(*) desc) as rank_in_genre
from loan_details
group by genre, title
qualify rank_in_genre <= 10
