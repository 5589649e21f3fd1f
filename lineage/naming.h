#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "lineage/index.h"

namespace headwater::lineage {

/// The shortest ending of each node's id that tells it from the others, by node: `orders`, or `raw.orders`
/// beside a model of that name.
std::vector<std::string> short_names(const Graph& graph);

/// The column that a person means by `RELATION.COLUMN`, in any letter case. The relation is a short name, an
/// id or a name in the warehouse, or the ending of one. Fails with a message that suggests what they may
/// mean.
std::expected<ColumnId, std::string> find_column(const Graph& graph, std::string_view written);
/// The same, or else the whole relation that has that name.
std::expected<ColumnId, std::string> find_column_or_relation(const Index& index, std::string_view written);

}  // namespace headwater::lineage
