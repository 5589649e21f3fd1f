AUDIT (
  name at_least,
  defaults (least = 0)
);

SELECT * FROM @this_model WHERE @column < @least;
