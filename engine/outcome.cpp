#include "engine/outcome.h"

#include <algorithm>
#include <iterator>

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

std::shared_ptr<const RelationResult> with_findings(RelationResult result, std::vector<Finding> findings) {
  if (has_error(findings)) {
    lineage::Relation relation = *result.relation;
    settle_status(relation, findings);
    result.relation = std::make_shared<const lineage::Relation>(std::move(relation));
  }
  std::ranges::move(findings, std::back_inserter(result.findings));
  return std::make_shared<const RelationResult>(std::move(result));
}

}  // namespace headwater::engine
