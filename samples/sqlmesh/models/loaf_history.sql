MODEL (
  name bakery.loaf_history,
  kind SCD_TYPE_2_BY_TIME (unique_key loaf_id, valid_to_name replaced_at)
);

SELECT @STAR(stage.loaves) FROM stage.loaves;
