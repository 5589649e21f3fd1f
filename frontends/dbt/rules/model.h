#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "frontends/dbt/render/render.h"
#include "lineage/relation.h"
#include "lint/finding.h"
#include "semantic/bound_statement.h"

namespace headwater::dbt {

using engine::TableLookup;
using lint::Edit;
using lint::Finding;

/// A dbt node once the whole project is analysed, as the rules that compare it with its YAML read it.
struct Model {
  /// The node with its own table absent, or present.
  struct State {
    /// Only its `map` is sure to be there, and its `text` if `do_rules_read_text`.
    const Rendered& rendered;
    const semantic::BoundStatement& statement;
    std::span<const TableLookup> lookups;
  };

  const Manifest& manifest;
  const ManifestNode& entry;
  const Node& node;
  const Discovery& discovery;
  const lineage::Relation& relation;
  std::vector<State> states;  ///< None without SQL.
  engine::View& view;
  std::vector<Finding>& findings;

  const Project& project() const { return manifest.library().project(); }

  // A rule asks about other nodes through these, so that it is run again when an answer changes. Each may
  // give null.
  const ManifestNode* resolve(const Reference& reference) const;
  const ManifestNode* find_table(std::span<const Name> parts) const {
    return manifest.find_table(parts, view.reader());
  }
  semantic::SchemaPtr schema_of(const ManifestNode& other) const {
    return view.schema_of(manifest.index_of(other));
  }
  /// Whether `other` is this node, or depends on it at any distance.
  bool leads_to(const ManifestNode& other) const;

  Location in_yaml(Span span) const { return {node.properties.file, span}; }
  /// Where the SQL gives the relation's column, or else the start of the node.
  Location place_of(std::size_t column) const;
  Location start() const;
  void report(Diagnostic diagnostic) const { findings.push_back({std::move(diagnostic)}); }
};

/// The rules look at the rendered text for BigQuery's partition filters, and where a table is named in plain
/// text.
bool do_rules_read_text(const Project& project, const Rendered& rendered,
                        std::span<const TableLookup> lookups);

/// False after an error, when the columns may not be those that were meant.
bool has_sound_columns(const Model& model);

/// The column that a name in YAML means, in lower case: `"Id"` gives `id`, and `address.city` gives
/// `address`. Empty for an expression.
Name column_named(std::string_view written);
/// Whatever the letter case; null if there is none.
const semantic::Column* find_column(const semantic::Schema& schema, Name name);

}  // namespace headwater::dbt
