{% set loans = graph.nodes['model.library.loans'] if execute %}
{% do graph.setdefault('cache', {}).update({'a': 1}) %}
select {{ shown(
  model.name, model.unique_id, model.fqn, model.path, model.original_file_path, model.config.materialized,
  loans.description, loans.depends_on.nodes | sort, loans.columns.id.data_type, loans.relation_name, loans.config.group,
  graph.nodes.values() | selectattr('resource_type', 'eq', 'model') | map(attribute='alias') | sort,
  graph.sources.values() | map(attribute='identifier') | list, graph.exposures | list, graph.cache
) if execute }}
