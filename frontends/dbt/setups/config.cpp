#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "frontends/dbt/hooks.h"
#include "frontends/dbt/node_schemas.h"
#include "frontends/dbt/setups/setups.h"

namespace headwater::dbt {
namespace {

using lineage::Aspect;
using Effect = Aspect::Effect;

/// These change nothing in the table, or are compared in another way.
constexpr auto kOtherKeys = std::to_array<std::string_view>(
    {"access", "alias",        "contract",     "database",        "dataset",         "description",
     "docs",   "enabled",      "freshness",    "group",           "labels",          "materialized",
     "meta",   "persist_docs", "post-hook",    "pre-hook",        "project",         "query_tag",
     "schema", "tags",         "column_types", "loaded_at_field", "loaded_at_query", "static_analysis"});
constexpr auto kKeysOfRows = std::to_array<std::string_view>(
    {"batch_size", "begin", "check_cols", "dbt_valid_to_current", "delimiter", "event_time", "hard_deletes",
     "incremental_predicates", "incremental_strategy", "invalidate_hard_deletes", "lookback",
     "merge_exclude_columns", "merge_update_columns", "sql_header", "strategy", "unique_key", "updated_at"});
constexpr auto kKeysOfLayout =
    std::to_array<std::string_view>({"cluster_by", "clustered_by", "dist", "indexes", "liquid_clustered_by",
                                     "partition_by", "partitioned_by", "sort", "unique_key", "zorder"});
constexpr auto kKeysWithColumns =
    std::to_array<std::string_view>({"check_cols", "event_time", "incremental_predicates",
                                     "merge_exclude_columns", "merge_update_columns", "updated_at"});

void add_settings(lineage::Setup& setup, const Json& config) {
  for (const auto& [key, value] : config.items()) {
    if (value.empty() || std::ranges::contains(kOtherKeys, key)) continue;
    const bool is_lone = value.is_array() && value.size() == 1;
    const Json& shown = is_lone ? value.front() : value;
    const bool is_layout = std::ranges::contains(kKeysOfLayout, key);
    setup.aspects.push_back(
        {.name = key,
         .text = with_visible_holes(
             scalar_text(shown).value_or(shown.dump(-1, ' ', false, Json::error_handler_t::replace))),
         .meaning = json_fingerprint(shown),
         .effect = std::ranges::contains(kKeysOfRows, key) ? Effect::kRows : Effect::kStorage,
         .names_columns = is_layout || std::ranges::contains(kKeysWithColumns, key),
         .shapes_table = is_layout});
  }
}

/// A hook that only grants or gathers statistics changes no rows, but what a macro does is not known here.
Effect effect_of_hook(std::string_view sql) {
  const std::vector<std::string_view> words = split_words(sql);
  const auto starts_with = [&](std::string_view word) {
    return !words.empty() && equals_ignoring_case(words[0], word);
  };
  const bool is_harmless = starts_with("grant") || starts_with("revoke") || starts_with("analyze") ||
                           starts_with("vacuum") || starts_with("comment");
  return is_harmless && !trim(sql).substr(0, trim(sql).size() - 1).contains(';') ? Effect::kStorage
                                                                                 : Effect::kRows;
}

void add_hooks(lineage::Setup& setup, const Json& config, const project::Wordings& wordings) {
  for (const Moment moment : {Moment::kBefore, Moment::kAfter}) {
    for (const Hook& hook : hooks_of(config, moment)) {
      setup.aspects.push_back({.name = std::string(hook_key(moment)),
                               .text = with_visible_holes(trim(hook.sql)),
                               .meaning = wordings.whole(hook.sql),
                               .effect = effect_of_hook(hook.sql),
                               .names_columns = hook.sql.contains("this")});
    }
  }
}

void add_promise(lineage::Setup& setup, std::string name, std::string text) {
  const Fingerprint meaning = fingerprint_of(to_lower(text));
  setup.aspects.push_back({std::move(name), std::move(text), meaning, Effect::kPromise});
}

/// What dbt's `state:modified.contract` holds a model to. Its columns are compared as columns.
void add_contract(lineage::Setup& setup, const Node& node, Name materialized) {
  add_promise(setup, "contract", "enforced");
  if (materialized != "table" && materialized != "incremental") return;
  const auto add = [&](const project::Constraint& constraint, const std::string& columns) {
    add_promise(setup, formatted("{} constraint on {}", constraint.type, to_lower(columns)),
                constraint.expression);
  };
  for (const project::Constraint& constraint : node.constraints)
    add(constraint, constraint.columns.empty() ? "the model" : join(constraint.columns, ", "));
  for (const DocumentedColumn& column : node.columns) {
    for (const project::Constraint& constraint : column.constraints) add(constraint, column.name.str());
  }
}

lineage::Setup::Refresh refresh_of_incremental(const Json& config) {
  constexpr std::string_view kOldRows = "old rows keep their old values";
  constexpr std::string_view kEmptyColumn = "old rows get no value in the new column";
  constexpr std::string_view kFails = "the next run fails, since `on_schema_change` is `fail`";
  const std::string mode = text_member(config, "on_schema_change").value_or("ignore");
  if (mode == "fail") return {kFails, kFails, kFails, kOldRows};
  if (mode == "sync_all_columns") return {kEmptyColumn, "", "", kOldRows};
  constexpr std::string_view kOldType = "the table keeps the old type";
  if (mode == "append_new_columns") return {kEmptyColumn, "", kOldType, kOldRows};
  return {"the table does not get the new column", "the next run fails on the column that is gone", kOldType,
          kOldRows};
}

}  // namespace

void add_config(lineage::Setup& setup, const ManifestNode& entry, const project::Wordings& wordings) {
  const Json& config = *entry.discovery->config;
  const Name materialized = entry.discovery->materialized;
  if (entry.node->kind == NodeKind::kModel) {
    setup.aspects.push_back(
        {std::string(Aspect::kMaterialized), with_visible_holes(materialized.text()), materialized.hash()});
    setup.is_public = text_member(config, "access") == "public";
  }
  add_settings(setup, config);
  add_hooks(setup, config, wordings);
  if (setup.is_public) add_promise(setup, "access", "public");
  if (has_enforced_contract(config)) add_contract(setup, *entry.node, materialized);

  constexpr std::string_view kSameTable = "`dbt seed` loads into the table that is there";
  if (entry.node->kind == NodeKind::kSeed) setup.refresh = {kSameTable, kSameTable, kSameTable};
  if (materialized == "incremental") setup.refresh = refresh_of_incremental(config);
}

}  // namespace headwater::dbt
