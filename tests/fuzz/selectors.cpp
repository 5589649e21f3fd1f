// `--select`, then after a line break `--exclude`, on a small graph with a cycle.

#include <nlohmann/json.hpp>

#include "project/select/select.h"
#include "tests/fuzz/fuzz.h"

namespace headwater {

void fuzz(std::string_view input) {
  const project::Json config = {
      {"tags", {"nightly", "pii"}}, {"materialized", "view"}, {"meta", {{"owner", "a"}}}};
  const std::vector<project::SelectableNode> nodes = {
      {.name = "raw.payments"},
      {.config = &config, .name = "orders", .path = "models/marts/orders.sql", .parents = {0, 2}},
      {.config = &config, .name = "revenue", .path = "models/revenue.sql", .parents = {1}}};
  const std::size_t end = std::min(input.find('\n'), input.size());
  const project::SelectionRequest request{{std::string(input.substr(0, end))},
                                          {std::string(input.substr(end))}};
  const auto selection = project::select_nodes(nodes, request, *project::empty_object());
  require(selection ? selection->selected.size() == nodes.size() : !selection.error().empty(),
          "neither a selection nor a message");
}

}  // namespace headwater
