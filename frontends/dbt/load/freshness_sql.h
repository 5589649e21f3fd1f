#pragma once

#include "frontends/dbt/vocabulary.h"
#include "project/node.h"
#include "project/yaml/document.h"

namespace headwater::dbt {

/// Gives a source's table the SQL by which its freshness is measured, if it is: the member `freshness_sql` of
/// its `details`, and the written settings of that name. `source` and `table` are the two YAML entries.
void read_freshness_sql(const YamlNode& source, const YamlNode& table, Node& node);

}  // namespace headwater::dbt
