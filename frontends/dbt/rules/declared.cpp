#include "frontends/dbt/rules/declared.h"

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <utility>

#include "analysis/keys.h"
#include "analysis/proven_keys.h"
#include "analysis/tags.h"
#include "base/text.h"
#include "frontends/dbt/consumers/test_use.h"
#include "frontends/dbt/rules/model.h"
#include "project/lint_settings.h"

namespace headwater::dbt {
namespace {

using analysis::add_key;
using analysis::Keys;
using analysis::sort_tags;

void add_named_key(Keys& keys, std::span<const std::string> columns, bool is_grain) {
  semantic::Key key{.is_grain = is_grain};
  for (const std::string& column : columns)
    key.columns.push_back(column.contains('.') ? Name() : column_named(column));
  if (!columns.empty() && std::ranges::none_of(key.columns, &Name::empty)) add_key(keys, std::move(key));
}

bool is_unique(const Constraint& constraint) {
  return constraint.type == "primary_key" || constraint.type == "unique";
}

/// Whether a build only passes if the test holds for every row.
bool is_enforced(const GenericTest& test) {
  const Json& config = *test.config;
  return is_enabled(test) && find_member(config, "where") == nullptr &&
         find_member(config, "error_if") == nullptr &&
         find_member(*test.arguments, "row_condition") == nullptr &&
         !equals_ignoring_case(text_member(config, "severity").value_or(""), "warn");
}

/// Only tests count, since most warehouses do not enforce a constraint.
analysis::ProvenKeys tested_keys(const Node& node) {
  analysis::ProvenKeys proven;
  for_each_test(node, [&](const TestUse& use) {
    Keys keys;
    if (is_enforced(use.test))
      add_named_key(keys, unique_columns(use.test, use.column == nullptr ? Name() : use.column->name), true);
    if (!keys.empty()) analysis::add_proven_key(proven, std::move(keys.front().columns));
  });
  return proven;
}

std::vector<Name> accepted_values(const DocumentedColumn& column) {
  std::vector<Name> values;
  for (const GenericTest& test : column.tests) {
    const Json* const listed = test.name == "accepted_values" && is_enforced(test)
                                   ? find_member(*test.arguments, "values")
                                   : nullptr;
    if (listed == nullptr || !listed->is_array() || !flag_member(*test.arguments, "quote").value_or(true))
      continue;
    for (const Json& value : *listed) {
      const std::string text = value.is_string() ? value.get<std::string>() : "{";
      // YAML may have turned `yes` into a flag, and dbt renders and quotes each value.
      if (text.contains('{') || text.contains('\'') || has_hole(text)) return {};
      values.emplace_back(text);
    }
  }
  return values;
}

void add_declared_domains(const Node& node, std::vector<semantic::Domain>& domains) {
  for (const DocumentedColumn& column : node.columns) {
    const Name name = column.name.lower();
    semantic::Domain own{name, Name(text_member(*column.meta, "unit").value_or("")).lower(),
                         accepted_values(column), node.id, name};
    if (own.unit.empty() && own.values.empty()) continue;
    std::erase_if(domains, [&](const semantic::Domain& inherited) { return inherited.column == name; });
    domains.push_back(std::move(own));
  }
}

Keys declared_keys(const Node& node) {
  Keys keys;
  const auto add_tests = [&](std::span<const GenericTest> tests, Name column) {
    for (const GenericTest& test : tests) {
      const std::vector<std::string> columns = unique_columns(test, column);
      if (!columns.empty() && is_enabled(test))
        add_named_key(keys, columns, find_member(*test.config, "where") == nullptr);
    }
  };
  for (const DocumentedColumn& column : node.columns) {
    add_tests(column.tests, column.name);
    if (std::ranges::any_of(column.constraints, is_unique))
      add_named_key(keys, std::vector{column.name.str()}, true);
  }
  add_tests(node.tests, {});
  for (const Constraint& constraint : node.constraints) {
    if (is_unique(constraint)) add_named_key(keys, constraint.columns, true);
  }
  return keys;
}

std::vector<std::string> tags_of(const DocumentedColumn& column, std::span<const std::string> meta_keys) {
  std::vector<std::string> tags = column.tags;
  for (const std::string& key : meta_keys) {
    const std::optional<bool> flag = flag_member(*column.meta, key);
    if (flag == true) tags.push_back(key);
    if (!flag) std::ranges::move(text_list_member(*column.meta, key), std::back_inserter(tags));
  }
  return tags;
}

}  // namespace

std::vector<std::string> unique_columns(const GenericTest& test, Name column) {
  const std::string_view name = test_name(test);
  if (name == "unique_combination_of_columns")
    return text_list_member(*test.arguments, "combination_of_columns");
  if (name == "expect_compound_columns_to_be_unique") return text_list_member(*test.arguments, "column_list");
  if (name != "unique" && name != "expect_column_values_to_be_unique") return {};
  return column.empty() ? text_list_member(*test.arguments, "column_name") : std::vector{column.str()};
}

std::vector<semantic::Key> promised_keys(const Node& node, const Json& config) {
  Keys keys = declared_keys(node);
  std::erase_if(keys, [](const semantic::Key& key) { return !key.is_grain; });
  // Under `delete+insert` it names the rows to replace, and need not be unique.
  if (text_member(config, "incremental_strategy").value_or("merge") == "merge")
    add_named_key(keys, text_list_member(config, "unique_key"), false);
  return keys;
}

bool stores_only_its_query(const Node& node, const Json& config) {
  const std::string materialized = text_member(config, "materialized").value_or("view");
  const auto is_set = [&](std::string_view key) {
    const Json* const value = find_member(config, key);
    return value != nullptr && !value->empty();
  };
  return node.kind != NodeKind::kSnapshot &&
         (materialized == "view" || materialized == "table" || materialized == "ephemeral") &&
         !is_set("post-hook") && !is_set("post_hook");
}

semantic::SchemaPtr with_keys_and_tags(const Project& project, semantic::SchemaPtr table,
                                       const semantic::Schema& query, const Node& node, const Json& config) {
  const Keys declared = declared_keys(node);
  Keys keys = declared;
  // A snapshot has a row for each version.
  if (node.kind != NodeKind::kSnapshot) {
    for (semantic::Key key : query.keys) {
      key.is_grain = key.is_grain && declared.empty();
      add_key(keys, std::move(key));
    }
    // Under `delete+insert` it need not be unique, so it is no proof of the grain, and a test knows better.
    Keys merged;
    add_named_key(merged, text_list_member(config, "unique_key"), false);
    const auto has_more_columns = [&](const semantic::Key& key) {
      return std::ranges::includes(key.columns, merged.front().columns, std::less<>());
    };
    if (!merged.empty() && std::ranges::none_of(declared, has_more_columns)) add_key(keys, merged.front());
  } else if (std::vector<std::string> columns = text_list_member(config, "unique_key"); !columns.empty()) {
    columns.emplace_back("dbt_valid_from");
    add_named_key(keys, columns, true);
  }
  analysis::ProvenKeys proven_keys = tested_keys(node);
  std::vector<semantic::Domain> domains = query.domains;
  if (stores_only_its_query(node, config)) {
    for (const semantic::ProvenKey& key : query.proven_keys) analysis::add_proven_key(proven_keys, key);
  }
  add_declared_domains(node, domains);
  std::vector<semantic::ColumnTag> tags = query.tags;
  for (const DocumentedColumn& column : node.columns) {
    for (const std::string& tag : tags_of(column, project.settings.lint->tags_from_meta)) {
      const Name name = column_named(column.name.text());
      tags.push_back({name.empty() ? column.name.lower() : name, Name(tag)});
    }
  }
  sort_tags(tags);
  if (keys == table->keys && tags == table->tags && proven_keys == table->proven_keys &&
      domains == table->domains)
    return table;
  semantic::Schema schema = *table;
  schema.keys = std::move(keys);
  schema.tags = std::move(tags);
  schema.proven_keys = std::move(proven_keys);
  schema.domains = std::move(domains);
  return std::make_shared<const semantic::Schema>(std::move(schema));
}

semantic::SchemaPtr with_more_tags(semantic::SchemaPtr table, std::span<const semantic::ColumnTag> tags) {
  if (tags.empty()) return table;
  semantic::Schema schema = *table;
  schema.tags.insert(schema.tags.end(), tags.begin(), tags.end());
  sort_tags(schema.tags);
  return std::make_shared<const semantic::Schema>(std::move(schema));
}

std::string_view test_name(const GenericTest& test) {
  return std::string_view(test.name).substr(test.name.rfind('.') + 1);
}

bool is_enabled(const GenericTest& test) { return flag_member(*test.config, "enabled").value_or(true); }

}  // namespace headwater::dbt
