#include "frontends/dbt/partition_filter.h"

namespace headwater::dbt {

Name required_partition_column(const Json& config) {
  if (!flag_member(config, "require_partition_filter").value_or(false)) return {};
  const Json* const partition = find_member(config, "partition_by");
  if (partition == nullptr || flag_member(*partition, "time_ingestion_partitioning").value_or(false))
    return {};
  return Name(text_member(*partition, "field").value_or("")).lower();
}

}  // namespace headwater::dbt
