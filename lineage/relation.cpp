#include "lineage/relation.h"

#include <array>

namespace headwater::lineage {

std::string_view kind_name(RelationKind kind) {
  static constexpr std::array<std::string_view, 8> kNames = {"model", "snapshot", "seed",     "source",
                                                             "table", "test",     "analysis", "exposure"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view status_name(Status status) {
  static constexpr std::array<std::string_view, 3> kNames = {"complete", "partial", "failed"};
  return kNames.at(static_cast<std::size_t>(status));
}

}  // namespace headwater::lineage
