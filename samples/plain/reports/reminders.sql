select name, email, 'You owe ' || balance || ' in fines.' as message
from member_balances
where balance >= 5 and email is not null
