#include "lineage/relation.h"

#include <array>

namespace headwater::lineage {

std::string_view kind_name(RelationKind kind) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"model", "snapshot", "seed", "source", "table", "test", "analysis",
                                       "exposure", "semantic_model", "metric", "saved_query"});
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view status_name(Status status) {
  static constexpr std::array<std::string_view, 3> kNames = {"complete", "partial", "failed"};
  return kNames.at(static_cast<std::size_t>(status));
}

}  // namespace headwater::lineage
