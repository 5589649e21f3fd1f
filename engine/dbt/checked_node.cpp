#include "engine/dbt/checked_node.h"

#include <algorithm>

#include "lint/dbt/model.h"

namespace headwater::engine {

bool CheckedNode::holds(const RelationResult* newest, std::span<const semantic::SchemaPtr> schemas) const {
  return unchecked.get() == newest && std::ranges::all_of(schemas_read, [&](const auto& read) {
           return schemas[read.first] == read.second;
         });
}

CheckedNode check_node(const DbtRound& round, project::NodeIndex index, const project::Discovery& discovery,
                       const std::shared_ptr<const RelationResult>& result, const SqlNodeResult* sql) {
  CheckedNode checked{result, result};
  const project::ManifestNode& node = round.manifest.nodes()[index];
  const auto schema_of = [&](const project::ManifestNode& other) {
    const project::NodeIndex read = round.manifest.index_of(other);
    return checked.schemas_read.emplace_back(read, round.schemas[read]).second;
  };
  std::vector<Finding> findings;
  lint::Model model{round.manifest, node, *node.node, discovery, *result->relation, {}, schema_of, findings};
  if (sql != nullptr) {
    for (const SqlNodeResult::State& state : sql->states)
      model.states.push_back({state.rendered, *state.sql.statement, state.sql.lookups});
  }
  try {
    lint::check_model(model);
  } catch (const std::exception& error) {
    findings.push_back(internal_error(node.node->definition, error));
  }
  if (!findings.empty()) checked.result = with_findings(*result, std::move(findings));
  return checked;
}

}  // namespace headwater::engine
