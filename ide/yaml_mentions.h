#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ide/analysis.h"

namespace headwater::ide {

/// The config keys whose values name the node's own columns.
std::span<const std::string_view> column_config_keys();

/// The name itself, where `location` holds it in quotes.
Location without_quotes(Location location);

/// Where YAML and `config()` name a column of the node: its entry, its tests, constraints and config, and
/// other nodes' `relationships` tests.
std::vector<Location> column_mentions(Analysis& analysis, const project::Node& node, Name column);
/// Those of them that are the node's config.
std::vector<Location> config_mentions(Analysis& analysis, const project::Node& node, Name column);

struct YamlTarget {
  Span span;
  const project::Node* node;
  Name column;  ///< Empty for the node itself.
};

/// What the name at a cursor in YAML stands for. The snapshot must hold that file's newest text.
std::optional<YamlTarget> yaml_target_at(Analysis& analysis, const Cursor& cursor);

}  // namespace headwater::ide
