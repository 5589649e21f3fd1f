#pragma once

#include <cstdint>
#include <expected>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "project/json.h"
#include "project/node.h"

namespace headwater::project {

/// What selectors see of one node of the graph. Whatever it points to must outlive the selection.
struct SelectableNode {
  /// Set in a dbt project, where it stands in for `name` and `path`.
  const Node* node = nullptr;
  /// The final config, for `tag:`, `config.`, `group:` and `access:`. May be null.
  const Json* config = nullptr;
  /// Of a relation in a plain project. The name may be qualified, as in `sales.orders`.
  std::string_view name;
  std::string_view path;
  /// Indexes into the same list. Cycles do no harm.
  std::vector<std::uint32_t> parents;
};

/// The values of `--select`, `--exclude` and `--selector`.
struct SelectionRequest {
  std::vector<std::string> select;  ///< Everything, if empty.
  std::vector<std::string> exclude;
  std::string selector;  ///< The name of a definition in `selectors.yml`.
};

struct Selection {
  std::vector<bool> selected;  ///< One for each node.
  /// One message for each criterion that matches no node, with a suggestion if there is one.
  std::vector<std::string> warnings;
  std::vector<bool> excluded;     ///< Those that were left out by name. Empty where nothing narrows.
  bool follows_children = false;  ///< A node's own references may decide whether it is selected.
};

/// Selects as dbt does. `definitions` is `Project::selectors`. Fails, with a message, for a selector that is
/// malformed or needs the state of an earlier run.
std::expected<Selection, std::string> select_nodes(std::span<const SelectableNode> nodes,
                                                   const SelectionRequest& request, const Json& definitions);

}  // namespace headwater::project
