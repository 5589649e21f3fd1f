#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "base/source_map.h"
#include "engine/finding.h"
#include "lineage/relation.h"
#include "semantic/bind.h"

namespace headwater::engine {

/// A table that a statement asked for, and what it was told.
struct TableLookup {
  semantic::ObjectName name;
  semantic::TableAnswer answer;
};

/// SQL that a file gave, and the way back. A front end may keep more in a subclass.
struct Rendering {
  std::string text;
  SourceMap map;
};

using RenderingPtr = std::shared_ptr<const Rendering>;

/// One statement, resolved.
struct BoundSql {
  RenderingPtr rendering;
  Span span;  ///< In the rendering.
  std::shared_ptr<const semantic::BoundStatement> statement;
  std::vector<TableLookup> lookups;
  Location gap;  ///< See `lineage::Feed`.
  /// The texts that may run in its place, as the warehouse decides. They give the same columns.
  std::vector<BoundSql> other_arms;

  lineage::Feed feed(bool is_variant = false) const {
    return {statement, gap, {rendering, &rendering->map}, rendering->text, is_variant};
  }
  /// Where each output column is written.
  std::vector<Location> places() const;
};

/// The answer for a table that the project does not have. Its id follows from its name.
semantic::TableAnswer undeclared_table(const semantic::ObjectName& name);
/// Adds a relation for each such table that `sql` reads.
void collect_undeclared_tables(const BoundSql& sql, std::vector<lineage::RelationPtr>& tables);

}  // namespace headwater::engine
