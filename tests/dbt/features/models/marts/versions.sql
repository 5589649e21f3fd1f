select latest.*, old.id as old_id, shelf.width
from {{ ref('members') }} as latest, {{ ref('members', v=1) }} as old, {{ ref('shelves', 'shelf') }} as shelf
