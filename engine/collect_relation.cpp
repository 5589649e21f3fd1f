#include "engine/collect_relation.h"

namespace headwater::engine {
namespace {

void fail(lineage::Relation& relation) {
  relation.status = lineage::Status::kFailed;
  relation.reason.reset();
}

void settle_status(lineage::Relation& relation, std::span<const Finding> findings) {
  for (const lineage::Feed& feed : relation.feeds) {
    if (!relation.reason && feed.statement->gap) relation.reason = feed.statement->gap->reason;
  }
  if (has_error(findings)) {
    fail(relation);
  } else if (relation.reason && relation.status != lineage::Status::kFailed) {
    relation.status = lineage::Status::kPartial;
  }
}

/// A unit that may be disabled may never run, and is often written for another warehouse. Tells whether it
/// had any error.
bool doubt_errors(std::span<Finding> findings) {
  bool has_doubted = false;
  for (Finding& finding : findings) {
    Diagnostic& error = finding.diagnostic;
    if (!error.is_error() || error.rule == rules::kInternalError) continue;
    error.rule.severity = Severity::kWarning;
    error.related.push_back({"this is an error if the node is enabled, which depends on an unknown value"});
    has_doubted = true;
  }
  return has_doubted;
}

}  // namespace

RelationResult collect_relation(const Plan& plan, RelationIndex index, std::span<const UnitIndex> units,
                                View& view) {
  RelationResult result;
  std::vector<Finding>& findings = result.findings;
  lineage::Relation relation = plan.describe(index, view, findings);
  read_places(view.reader(), findings);
  view.reader().read_place(relation.location);
  for (const Location& place : relation.places) view.reader().read_place(place);

  for (const UnitIndex unit : units) {
    const UnitResult& own = view.result_of(unit);
    std::vector<Finding> of_unit = own.findings;
    plan.restate(unit, of_unit, view);
    if (plan.may_be_disabled(unit) && doubt_errors(of_unit)) relation.reason = UnknownReason::kUnsetVariable;
    std::ranges::move(of_unit, std::back_inserter(findings));
    for (const BoundSql& sql : own.statements) collect_undeclared_tables(sql, result.undeclared_tables);
  }
  settle_status(relation, findings);

  std::vector<Finding> of_rules;
  try {
    plan.check(index, relation, view, of_rules);
  } catch (const std::exception& error) {
    of_rules.push_back(internal_error(relation.location, error));
  }
  read_places(view.reader(), of_rules);
  const auto is_own_error = [](const Finding& finding) {
    return finding.diagnostic.is_error() && finding.test.empty();
  };
  if (std::ranges::any_of(of_rules, is_own_error)) fail(relation);
  std::ranges::move(of_rules, std::back_inserter(findings));

  result.relation = std::make_shared<const lineage::Relation>(std::move(relation));
  return result;
}

RelationResult as_failed(RelationResult result) {
  lineage::Relation relation = *result.relation;
  fail(relation);
  result.relation = std::make_shared<const lineage::Relation>(std::move(relation));
  return result;
}

}  // namespace headwater::engine
