with owed as (
    select member_id, sum(amount) as balance
    from fines
    group by member_id
)

select members.member_id, members.name, members.email, coalesce(owed.balance, 0) as balance
from members
left join owed on members.member_id = owed.member_id
