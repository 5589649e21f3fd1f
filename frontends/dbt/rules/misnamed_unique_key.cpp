#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/config.h"
#include "frontends/dbt/rules/model.h"
#include "frontends/dbt/rules/node_config.h"
#include "lint/registry.h"

namespace headwater::dbt::misnamed_unique_key {
namespace {

constexpr Rule kRule{"misnamed-unique-key", Severity::kWarning};

/// Without underscores. dbt keeps any key of a config that it does not know.
constexpr auto kLikeNames = std::to_array<std::string_view>(
    {"incrementalkey", "mergekey", "primarykey", "primarykeys", "uniqueid", "uniqueon"});

bool is_like_unique_key(std::string_view key) {
  std::string plain = to_lower(key);
  std::erase_if(plain, [](char c) { return !is_letter(c); });
  return std::ranges::contains(kLikeNames, plain);
}

void check_rule(const Model& model) {
  const Json& config = *model.discovery.config;
  if (model.discovery.materialized != "incremental" || find_member(config, "unique_key") != nullptr) return;
  const std::string strategy = text_member(config, "incremental_strategy").value_or("merge");
  if (strategy != "merge" && strategy != "delete+insert") return;
  for (const auto& [key, value] : config.items()) {
    if (!is_like_unique_key(key) || !is_built_as_usual(model)) continue;
    model.report(
        {.rule = kRule,
         .location = find_setting(model, key, "").value_or(place_for_settings(model)),
         .message = formatted("dbt ignores `{}`, and without a `unique_key` each run appends its rows", key),
         .help = "did you mean `unique_key`?"});
  }
}

const lint::Registration kRegistration({
    .rule = kRule,
    .page =
        {lint::Topic::kWrongNumbers,
         "An incremental model has no `unique_key`, but a setting that was meant to be one.",
         R"(dbt accepts any key in a config. With `primary_key` or `merge_key`, a row that changes is added again and not replaced. A mere slip, such as
`unique_keys`, is an [`unknown-key`](#unknown-key).)",
         {R"(-- models/loads.sql
{{ config(materialized='incremental', primary_key='a') }}
select a from {{ ref('one') }})"},
         {R"(-- models/loads.sql
{{ config(materialized='incremental', unique_key='a') }}
select a from {{ ref('one') }})"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::dbt::misnamed_unique_key
