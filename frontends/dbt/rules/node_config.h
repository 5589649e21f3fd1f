#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "frontends/dbt/rules/model.h"
#include "frontends/dbt/shape/validator.h"

/// What the rules about a node's final config share.
namespace headwater::dbt {

/// Compares the final config with a record of frontends/dbt/shape/. The faults have no spans.
std::vector<shape::Fault> validate_config(const Model& model, const shape::Record& record,
                                          const shape::Host& host);

/// False if the project replaces the node's materialization, or one of the macros with which that builds it.
bool is_built_as_usual(const Model& model);

/// Whether the package may have the macro.
bool has_macro(const Model& model, Name package, std::string_view name);

/// Whether any package defines that materialization for this adapter.
bool has_materialization(const Model& model, std::string_view name);

/// Where one of the node's `config()` calls has the key.
std::optional<Location> find_key_in_calls(const Model& model, std::string_view key);

/// Where the setting is written: at `text` if that can be found in its value. Nothing for one that a macro
/// sets, or that is not set.
std::optional<Location> find_setting(const Model& model, std::string_view key, std::string_view text);

/// Where a setting of the node's own would go: its `config()` call, its YAML entry or its file.
Location place_for_settings(const Model& model);

}  // namespace headwater::dbt
