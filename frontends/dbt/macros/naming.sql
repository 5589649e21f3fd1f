{# Where a node is built, and whether it is being built incrementally. #}

{% macro generate_database_name(custom_database_name=none, node=none) -%}
  {{ return(adapter.dispatch('generate_database_name', 'dbt')(custom_database_name, node)) }}
{%- endmacro %}
{% macro default__generate_database_name(custom_database_name=none, node=none) -%}
  {{ return(target.database if custom_database_name is none else custom_database_name | string) }}
{%- endmacro %}

{% macro generate_schema_name(custom_schema_name=none, node=none) -%}
  {{ return(adapter.dispatch('generate_schema_name', 'dbt')(custom_schema_name, node)) }}
{%- endmacro %}
{% macro default__generate_schema_name(custom_schema_name, node) -%}
  {{ target.schema }}{{ '_' ~ custom_schema_name | trim if custom_schema_name is not none }}
{%- endmacro %}

{% macro generate_schema_name_for_env(custom_schema_name, node) -%}
  {{ custom_schema_name | trim if target.name == 'prod' and custom_schema_name is not none else target.schema }}
{%- endmacro %}

{% macro generate_alias_name(custom_alias_name=none, node=none) -%}
  {{ return(adapter.dispatch('generate_alias_name', 'dbt')(custom_alias_name, node)) }}
{%- endmacro %}
{% macro default__generate_alias_name(custom_alias_name=none, node=none) -%}
  {%- set version = '_v' ~ node.version | replace('.', '_') if node.version else '' -%}
  {{ custom_alias_name | trim if custom_alias_name else node.name ~ version }}
{%- endmacro %}

{% macro is_incremental() -%}
  {{ return(execute and config.get('materialized') == 'incremental' and not should_full_refresh()
            and adapter.get_relation(this.database, this.schema, this.identifier) is not none) }}
{%- endmacro %}

{% macro is_core_v2() %}{{ return(dbt_version.startswith('2.')) }}{% endmacro %}

{% macro should_full_refresh() -%}
  {{ return(flags.FULL_REFRESH if config.get('full_refresh') is none else config.get('full_refresh')) }}
{%- endmacro %}

{% macro should_store_failures() -%}
  {{ return(flags.STORE_FAILURES if config.get('store_failures') is none else config.get('store_failures')) }}
{%- endmacro %}

{# Only Athena's takes a schema. #}
{% macro make_temp_relation(base_relation, suffix='__dbt_tmp', temp_schema=none) -%}
  {{ return(base_relation.replace_path(schema=temp_schema or base_relation.schema, identifier=base_relation.identifier ~ suffix)) }}
{%- endmacro %}
{% macro make_intermediate_relation(base_relation, suffix='__dbt_tmp') %}{{ return(dbt.make_temp_relation(base_relation, suffix)) }}{% endmacro %}
{% macro make_backup_relation(base_relation, backup_relation_type, suffix='__dbt_backup') -%}
  {{ return(dbt.make_temp_relation(base_relation, suffix).incorporate(type=backup_relation_type)) }}
{%- endmacro %}

{% macro information_schema_name(database) %}{{ return(adapter.dispatch('information_schema_name', 'dbt')(database)) }}{% endmacro %}
{% macro default__information_schema_name(database) %}{{ database ~ '.' if database }}INFORMATION_SCHEMA{% endmacro %}
