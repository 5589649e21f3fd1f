select {{ var('width') }} as width, {{ var('depth') }} as depth, {{ var('fine') }} as fine, {{ label() }} as label
