MODEL (
  name bakery.takings,
  kind FULL,
  grain loaf_id,
  column_descriptions (total = 'What the loaf has earned.')
);

@DEF(share, (part, whole) -> part / whole);

SELECT
  s.loaf_id,
  sum(s.amount) AS total,
  @EACH(@sizes, wanted -> count(CASE WHEN s.size = wanted THEN 1 END) AS sold_@wanted),
  @share(total, count(*)) AS average,
  @IF(@gateway = 'prod', max(s.sold_on) AS last_sold_on),
  @GENERATE_SURROGATE_KEY(s.loaf_id, l.name) AS loaf_key
FROM @staging.sales AS s
JOIN @staging.loaves AS l ON l.loaf_id = s.loaf_id
@WHERE(@gateway = 'prod') s.size <> 'sample'
GROUP BY s.loaf_id, l.name;
