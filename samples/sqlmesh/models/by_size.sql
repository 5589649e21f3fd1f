MODEL (
  name bakery.@{size}_sales,
  blueprints ((size := 'small'), (size := 'large'))
);

SELECT sale_id, amount, 1 AS is_@{size} FROM stage.sales WHERE size = @size;
