#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/finding.h"
#include "engine/unit.h"
#include "engine/view.h"
#include "frontends/dbt/render/manifest.h"
#include "lineage/relation.h"

namespace headwater::dbt {

inline constexpr Rule kInvalidTest{"invalid-test"};
inline constexpr Rule kInvalidMetric{"invalid-metric"};

/// An enabled node, and its way to the others. Each look-up is recorded, so that the work is done again when
/// an answer changes.
struct Linked {
  const Manifest& manifest;
  const ManifestNode& entry;
  engine::View& view;

  const Node& node() const { return *entry.node; }
  const Project& project() const { return manifest.library().project(); }

  // Each of these may give null.
  const ManifestNode* resolve(const Reference& reference) const;
  /// What the node tests or describes, which is its first reference.
  const ManifestNode* subject() const { return resolve(node().references.front()); }
  semantic::SchemaPtr schema_of(const ManifestNode& other) const {
    return view.schema_of(manifest.index_of(other));
  }
};

/// What is particular to a node that YAML declares and that no SQL reads: a generic test, a unit test, a
/// semantic model, a metric or a saved query. The plan calls these in the order in which they stand here.
class Consumer : public Declaration {
 public:
  /// Has the last word on what parsing the node has found.
  virtual void settle(const Node& /*node*/, Discovery& /*discovery*/) const {}
  /// The queries that stand for it, one after the other. Their source maps lead into the YAML file.
  virtual std::optional<engine::Variant> expand(const Linked& /*self*/, std::size_t /*variant*/,
                                                std::int64_t /*now*/) const {
    return std::nullopt;
  }
  /// The columns of other nodes that its YAML names.
  virtual std::vector<lineage::ColumnName> named_columns(const Linked& /*self*/) const { return {}; }
  /// Rewords the findings of its queries, which the user has not written as such.
  virtual void restate(const Linked& /*self*/, std::vector<engine::Finding>& /*findings*/) const {}
  /// Adds the findings that do not come from its queries.
  virtual void check(const Linked& /*self*/, std::vector<engine::Finding>& /*findings*/) const {}
};

/// Null unless the node is a consumer of that class.
template <typename Class = Consumer>
const Class* consumer_of(const Node& node) {
  return dynamic_cast<const Class*>(node.declaration.get());
}

/// Fills in what the consumer reads.
void describe_consumer(lineage::Relation& relation, const Consumer& consumer, const Linked& self,
                       const engine::UnitResult& result, std::vector<engine::Finding>& findings);

/// Whether the schema is certain to have no column of that name, in any letter case.
bool lacks_column(const semantic::Schema& schema, Name name);
/// "did you mean `amount`?", or empty.
std::string suggest_column(const semantic::Schema& schema, std::string_view written);

}  // namespace headwater::dbt
