#pragma once

#include <span>
#include <string_view>

#include "frontends/dbt/project.h"
#include "frontends/dbt/vocabulary.h"
#include "project/node.h"
#include "semantic/schema.h"

namespace headwater::dbt {

/// `table` with the keys, domains and tags of the node's query, and those that its YAML and its final
/// `config` declare.
semantic::SchemaPtr with_keys_and_tags(const Project& project, semantic::SchemaPtr table,
                                       const semantic::Schema& query, const Node& node, const Json& config);

/// See `lint::Statement`.
std::vector<semantic::Key> promised_keys(const Node& node, const Json& config);
/// The columns that a test wants to be unique together. `column` is the one that it is listed under, if any.
std::vector<std::string> unique_columns(const GenericTest& test, Name column);
/// False if its table may hold the rows of earlier runs, or what a hook or a materialization of its own makes
/// of them.
bool stores_only_its_query(const Node& node, const Json& config);

/// For those that only an incremental run brings.
semantic::SchemaPtr with_more_tags(semantic::SchemaPtr table, std::span<const semantic::ColumnTag> tags);

/// A test's name without its package.
std::string_view test_name(const GenericTest& test);
bool is_enabled(const GenericTest& test);

}  // namespace headwater::dbt
