#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lineage/graph.h"

namespace headwater::lineage {

/// A relation put together by hand, so that these tests do not depend on the resolver.
/// Columns of other relations are written `relation:column`.
class Sketch {
 public:
  explicit Sketch(std::string_view id, RelationKind kind = RelationKind::kModel);

  /// Its meaning follows from its sources and from `formula`.
  Sketch& column(std::string_view name, std::initializer_list<std::string_view> sources = {},
                 std::string_view formula = "");
  Sketch& filter(std::string_view source);
  Sketch& open();
  /// `select *` from an open relation.
  Sketch& star(std::string_view relation, std::string_view prefix = "");
  Sketch& partial();

  operator RelationPtr() const;

 private:
  semantic::ColumnSource read(std::string_view source, Via via);

  Relation relation_;
  semantic::Schema schema_;
  semantic::BoundStatement statement_;
  std::string text_;
};

Graph graph_of(std::initializer_list<RelationPtr> relations, Assume assume = Assume::kRead);

/// `written` is `relation:column`, or a relation's id.
ColumnId place(const Graph& graph, std::string_view written);
/// The reverse, with spaces between.
std::string spelled(const Graph& graph, std::span<const ColumnId> ids);
/// Every column that the graph has.
std::string all_columns(const Graph& graph);

}  // namespace headwater::lineage
