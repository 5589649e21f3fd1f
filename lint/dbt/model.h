#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "lineage/relation.h"
#include "lint/finding.h"
#include "lint/table_lookup.h"
#include "project/render/render.h"
#include "semantic/bound_statement.h"

namespace headwater::lint {

/// A dbt node once the whole project is analysed, as the rules that compare it with its YAML read it.
struct Model {
  /// The node with its own table absent, or present.
  struct State {
    const project::Rendered& rendered;
    const semantic::BoundStatement& statement;
    std::span<const TableLookup> lookups;
  };

  const project::Manifest& manifest;
  const project::ManifestNode& entry;
  const project::Node& node;
  const project::Discovery& discovery;  ///< The newest.
  const lineage::Relation& relation;
  std::vector<State> states;  ///< None without SQL.
  /// May give null.
  std::function<semantic::SchemaPtr(const project::ManifestNode&)> schema_of;
  std::vector<Finding>& findings;

  const project::Project& project() const { return manifest.library().project(); }
  Location in_yaml(Span span) const { return {node.properties.file, span}; }
  /// Where the SQL gives the relation's column, or else the start of the node.
  Location place_of(std::size_t column) const;
  Location start() const;
  void report(Diagnostic diagnostic) const { findings.push_back({std::move(diagnostic)}); }
};

void check_model(const Model& model);

/// The column that a name in YAML means, in lower case: `"Id"` gives `id`, and `address.city` gives
/// `address`. Empty for an expression.
Name column_named(std::string_view written);
/// Whatever the letter case; null if there is none.
const semantic::Column* find_column(const semantic::Schema& schema, Name name);

// Each is in the file of its name in rules/.
void check_contract_mismatch(const Model& model);
void check_hard_coded_relation(const Model& model);
void check_incremental_mismatch(const Model& model);
void check_stale_yaml_column(const Model& model);
void check_undocumented_column(const Model& model);

}  // namespace headwater::lint
