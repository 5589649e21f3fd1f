#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "frontends/dbt/project.h"
#include "semantic/schema.h"

namespace headwater::dbt {

/// Whether the source is an external table that is created with just the columns that its YAML lists, and
/// those of `columns_added_by_external`.
bool is_made_from_yaml(const Node& source);
/// The names and types of its partitions, and of what the engine or a pipe adds. A type may be empty.
std::vector<std::pair<std::string, std::string>> columns_added_by_external(const Node& source,
                                                                           const semantic::Dialect& dialect);

/// The columns of a source whose `external_location` reads a CSV file of the project. Else nothing.
std::optional<semantic::Schema> external_file_schema(const Project& project, const Node& source);

}  // namespace headwater::dbt
