#include "lineage/index.h"

#include "lineage/naming.h"

namespace headwater::lineage {

Index::Index(const Graph& graph) : graph_(graph), names_(short_names(graph)) {}

std::string Index::name_of(ColumnId id) const {
  return id.is_whole() ? names_[id.node] : names_[id.node] + "." + graph_.column(id).name.str();
}

const Downstream& Index::downstream() const {
  if (!downstream_) downstream_.emplace(graph_);
  return *downstream_;
}

}  // namespace headwater::lineage
