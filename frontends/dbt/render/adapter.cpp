#include "frontends/dbt/render/adapter.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "frontends/dbt/render/embedded_json.h"
#include "project/json.h"

namespace headwater::dbt {
namespace {

StringSet name_set(const Json& facts, std::string_view key) {
  const std::vector<std::string> names = text_list_member(facts, key);
  return {names.begin(), names.end()};
}

Adapter::Scripts read_scripts(const Json& facts) {
  return {.bare_materializations = name_set(facts, "bare_materializations"),
          .takes_several_statements = facts.at("takes_several_statements"),
          .runs_header = facts.at("runs_header"),
          .header_may_declare_variables = facts.at("header_may_declare_variables"),
          .runs_hooks_outside_transaction = facts.at("runs_hooks_outside_transaction"),
          .max_partition_variable = text_member(facts, "max_partition_variable").value_or(""),
          .partitions_by_ingestion_time = facts.at("partitions_by_ingestion_time")};
}

/// These facts add to those of the adapter's ancestors, where the others replace them.
void add_inherited(Adapter& adapter, const Json& table) {
  Json flags = Json::object();
  for (const std::string& prefix : adapter.prefixes) {
    const Json& own = table.at(prefix);
    flags.update(own.value("behavior_flags", Json::object()));
    adapter.relation_members.merge(name_set(own, "relation_members"));
    adapter.column_members.merge(name_set(own, "column_members"));
  }
  adapter.behavior_flags = share(std::move(flags));
}

Adapter read_adapter(const Json& table, const std::string& name) {
  std::vector<std::string> prefixes = {name};
  while (auto parent = text_member(table.at(prefixes.back()), "parent")) prefixes.push_back(*parent);
  prefixes.emplace_back("default");
  Json facts = Json::object();
  for (auto prefix = prefixes.rbegin(); prefix != prefixes.rend(); ++prefix) facts.update(table.at(*prefix));

  Adapter adapter{.prefixes = std::move(prefixes),
                  .relation_class = facts.at("relation_class"),
                  .quote = facts.at("quote").get<std::string>().front(),
                  .quotes_relations = facts.at("quotes_relations"),
                  .includes_database = facts.at("includes_database"),
                  .lowers_relations = facts.at("lowers_relations"),
                  .information_schema_per_schema = facts.at("information_schema_per_schema"),
                  .now = facts.at("now"),
                  .lowers_types = facts.at("lowers_types"),
                  .reports_whole_types = facts.at("reports_whole_types"),
                  .prints_whole_types = facts.at("prints_whole_types"),
                  .string_types = name_set(facts, "string_types"),
                  .integer_types = name_set(facts, "integer_types"),
                  .numeric_types = name_set(facts, "numeric_types"),
                  .float_types = name_set(facts, "float_types"),
                  .unsized_strings = name_set(facts, "unsized_strings"),
                  .string_size = facts.at("string_size"),
                  .sized_string = facts.at("sized_string"),
                  .numeric_name = text_member(facts, "numeric_name").value_or(""),
                  .sizes_numerics = facts.at("sizes_numerics"),
                  .target_keys = share(facts.at("target_keys")),
                  .names_database_after_path = facts.at("names_database_after_path"),
                  .default_schema = text_member(facts, "default_schema").value_or(""),
                  .max_name_length = facts.at("max_name_length"),
                  .reads_external_locations = facts.at("reads_external_locations"),
                  .quotes_seed_columns = facts.at("quotes_seed_columns"),
                  .copies_seeds = facts.at("copies_seeds"),
                  .refuses_text_in_seed_numbers = facts.at("refuses_text_in_seed_numbers"),
                  .sizes_seed_text = facts.at("sizes_seed_text"),
                  .snapshot_time_type = text_member(facts, "snapshot_time_type").value_or(""),
                  .constraints = name_set(facts, "constraints"),
                  .contract_sees_case = facts.at("contract_sees_case"),
                  .contract_sees_precision = facts.at("contract_sees_precision"),
                  .contract_sees_float_width = facts.at("contract_sees_float_width"),
                  .contract_narrowest_integer = facts.at("contract_narrowest_integer")};
  for (const auto& [label, type] : facts.at("type_labels").items()) adapter.type_labels.emplace(label, type);
  adapter.scripts = read_scripts(facts);
  for (const auto& [alias, meaning] : facts.at("aliases").items()) adapter.aliases.emplace(alias, meaning);
  add_inherited(adapter, table);
  return adapter;
}

StringMap<Adapter> read_adapters() {
  const Json table = embedded_json("adapters.json");
  StringMap<Adapter> adapters;
  for (const auto& [name, facts] : table.items()) adapters.emplace(name, read_adapter(table, name));
  return adapters;
}

}  // namespace

std::string Adapter::quoted(std::string_view identifier) const {
  std::string text(1, quote);
  for (const char c : identifier) {
    if (c == quote) text += c;
    text += c;
  }
  return text += quote;
}

JsonPtr Adapter::without_aliases(JsonPtr config) const {
  if (std::ranges::none_of(aliases, [&](const auto& alias) { return config->contains(alias.first); }))
    return config;
  Json translated = Json::object();
  for (const auto& [key, value] : config->get_ref<const Json::object_t&>()) {
    const auto alias = aliases.find(key);
    translated[alias == aliases.end() ? key : alias->second] = value;
  }
  return share(std::move(translated));
}

const Adapter* find_adapter(std::string_view type) {
  static const StringMap<Adapter> adapters = read_adapters();
  const auto found = adapters.find(type);
  return found != adapters.end() ? &found->second : nullptr;
}

}  // namespace headwater::dbt
