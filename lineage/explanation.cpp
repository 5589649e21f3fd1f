#include "lineage/explanation.h"

namespace headwater::lineage {

std::string_view explanation_of(UnknownReason reason) {
  switch (reason) {
    case UnknownReason::kUndeclaredSource: return "nothing declares a source's columns or their types";
    case UnknownReason::kWarehouseCall: return "only the warehouse can answer, as with `run_query`";
    case UnknownReason::kUnsetVariable: return "a `var` or `env_var` is not set, or is a credential";
    case UnknownReason::kMissingPackage: return "a package is not installed; run `dbt deps`";
    case UnknownReason::kUnknownFunction: return "a function is neither built in nor declared";
    case UnknownReason::kUnknownTypeName: return "a type is not one of the dialect's";
    case UnknownReason::kEarlierError: return "an error lies upstream; run `headwater check`";
    case UnknownReason::kUnsupported: break;
  }
  return "headwater cannot follow this yet";
}

}  // namespace headwater::lineage
