{% set books = builtins.ref('books') %}
{% set made = api.Relation.create(database='d', schema='s', identifier='t') %}
select {{ shown(
  this, this.identifier, books.include(schema=false), books.quote(identifier=false), books.replace_path(schema='x'),
  books.incorporate(path={'identifier': 'y'}), books.without_identifier(), books.information_schema('tables'),
  books is mapping, books.get('metadata', {}).get('type'), made, made.is_table, load_relation(books).type if execute,
  adapter.quote('a b'), api.Column.translate_type('string'), api.Column('c', 'varchar', 20).data_type,
  api.Column.from_description('c', 'numeric(10,2)').numeric_scale
) }}
