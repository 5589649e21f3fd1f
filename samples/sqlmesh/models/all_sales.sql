MODEL (
  name bakery.all_sales
);

@UNION('all', bakery.small_sales, bakery.large_sales);
