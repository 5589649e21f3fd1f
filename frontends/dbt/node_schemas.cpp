#include "frontends/dbt/node_schemas.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include <unordered_map>
#include "engine/schemas.h"
#include "frontends/dbt/relations.h"
#include "frontends/dbt/rules/declared.h"
#include "frontends/dbt/snapshot_columns.h"

namespace headwater::dbt {
namespace {

using semantic::Schema;
using semantic::SchemaPtr;

/// `catalog.json` may be stale, so it only fills in an open schema.
SchemaPtr with_catalog(const Node& node, SchemaPtr schema) {
  if (!schema->open || !node.catalog_schema) return schema;
  Schema merged = *node.catalog_schema;
  engine::add_missing_columns(merged, *schema);
  for (semantic::Column& column : merged.columns) {
    const std::optional<std::size_t> inferred = engine::position_of(*schema, column.name);
    if (inferred && schema->columns[*inferred].type.is_known()) column.type = schema->columns[*inferred].type;
  }
  return std::make_shared<const Schema>(std::move(merged));
}

SchemaPtr with_not_null_tests(const Node& node, SchemaPtr schema) {
  std::unordered_set<Name> tested;
  for (const DocumentedColumn& column : node.columns) {
    if (is_declared_not_null(column)) tested.insert(column.name.lower());
  }
  if (tested.empty()) return schema;
  Schema marked = *schema;
  for (semantic::Column& column : marked.columns) {
    if (tested.contains(column.name.lower())) column.type = column.type.with_never_null(true);
  }
  return std::make_shared<const Schema>(std::move(marked));
}

/// dbt creates a table that has a contract from the contract's list of columns.
SchemaPtr in_order_of_contract(const Node& node, const Discovery& discovery, SchemaPtr schema) {
  if (node.kind != NodeKind::kModel || !has_enforced_contract(*discovery.config) || schema->open ||
      (discovery.materialized != "table" && discovery.materialized != "incremental"))
    return schema;
  std::unordered_map<Name, std::size_t> places;
  for (const DocumentedColumn& column : node.columns) places.try_emplace(column.name.lower(), places.size());
  const auto place_of = [&](const semantic::Column& column) {
    const auto found = places.find(column.name.lower());
    return found == places.end() ? places.size() : found->second;
  };
  if (std::ranges::is_sorted(schema->columns, {}, place_of)) return schema;
  Schema ordered = *schema;
  std::ranges::stable_sort(ordered.columns, {}, place_of);
  return std::make_shared<const Schema>(std::move(ordered));
}

}  // namespace

bool has_enforced_contract(const Json& config) {
  const Json* const contract = find_member(config, "contract");
  return contract != nullptr && flag_member(*contract, "enforced").value_or(false);
}

bool is_standard_materialization(Name materialized) {
  static constexpr std::array<std::string_view, 12> kStandard = {
      "view", "table", "incremental", "ephemeral",     "materialized_view", "snapshot",
      "seed", "test",  "external",    "dynamic_table", "streaming_table",   ""};
  return std::ranges::contains(kStandard, materialized.text());
}

SchemaPtr stored_schema(const Project& project, const Node& node, const Discovery& discovery,
                        SchemaPtr query) {
  const SchemaPtr given = query;
  query = in_order_of_contract(node, discovery, std::move(query));
  if (node.kind == NodeKind::kSnapshot) {
    query = with_snapshot_columns(project, *query, *discovery.config);
  }
  if (!query->open && !is_standard_materialization(discovery.materialized)) {
    query =
        std::make_shared<const Schema>(Schema{query->columns, UnknownReason::kUnsupported, query->origin});
  }
  return with_keys_and_tags(project, with_not_null_tests(node, with_catalog(node, std::move(query))), *given,
                            node, *discovery.config);
}

SchemaPtr source_schema(const Project& project, const Node& node, SchemaPtr known) {
  if (!known) {
    known = node.schema;
  } else if (known->open) {
    Schema merged = *known;
    engine::add_missing_columns(merged, *node.schema);
    known = std::make_shared<const Schema>(std::move(merged));
  }
  return with_keys_and_tags(project, with_not_null_tests(node, with_catalog(node, known)), *known, node,
                            *node.config);
}

}  // namespace headwater::dbt
