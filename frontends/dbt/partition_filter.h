#pragma once

#include "base/name.h"
#include "frontends/dbt/vocabulary.h"

namespace headwater::dbt {

/// The column, in lower case, on which a node's config makes every query filter. Empty if there is none, or
/// if the table is partitioned by the time of ingestion.
Name required_partition_column(const Json& config);

}  // namespace headwater::dbt
