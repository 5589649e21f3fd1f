/* The till's sales, with their amounts in whole units. */
MODEL (
  name @staging.sales,
  kind INCREMENTAL_BY_TIME_RANGE (time_column sold_on),
  cron '@monthly',
  audits (unique_values(columns := sale_id), at_least(column := amount))
);

JINJA_QUERY_BEGIN;
SELECT sale_id::BIGINT, loaf_id, size, {{ in_units('cents') }} AS amount, sold_on
FROM till.sales
WHERE sold_on BETWEEN @start_date AND @end_date;
JINJA_END;
