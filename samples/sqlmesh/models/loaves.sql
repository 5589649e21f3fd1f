MODEL (
  name @staging.loaves,
  kind SEED (path '../seeds/loaves.csv'),
  columns (loaf_id INT, name TEXT, updated_at TIMESTAMP),
  grain loaf_id
);
