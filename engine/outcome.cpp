#include "engine/outcome.h"

#include "semantic/bound_statement.h"

namespace headwater::engine {

void settle_status(lineage::Relation& relation, std::span<const Finding> findings) {
  for (const lineage::Feed& feed : relation.feeds) {
    if (!relation.reason && feed.statement->gap) relation.reason = feed.statement->gap->reason;
  }
  if (has_error(findings)) {
    relation.status = lineage::Status::kFailed;
    relation.reason.reset();
  } else if (relation.reason) {
    relation.status = lineage::Status::kPartial;
  }
}

}  // namespace headwater::engine
