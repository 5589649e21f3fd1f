select {{ shown(
  var('fine'), var('absent', [1]), var.has_var('genres'), var('opened'), var('opened').year,
  env_var('LIBRARY_ABSENT', 'x'), target.name, target.type, target.database, target.schema, target.profile_name,
  project_name, execute, context[target.name ~ '_limit'](), context.get('absent'), shelves.label(),
  render('{{ 1 + 1 }}'), config.get('materialized'), config.get('absent', 3), config.get('tags'), is_incremental()
) }}
