#include "lint/promises.h"

#include <algorithm>

namespace headwater::lint {

std::vector<Promise> follow_promises(const Statement& statement) {
  const Tree& tree = statement.tree;
  std::vector<Promise> promises;
  if (!tree.shows_result || statement.bound.gap) return promises;
  for (const semantic::Key& key : statement.promised_keys) {
    Promise promise{.key = &key, .select = &tree[tree.result]};
    for (const Name name : key.columns) promise.columns.push_back({SourceId(), name});
    for (int depth = 0;
         depth < kMaxFollowedDepth && promise.select != nullptr && keeps_every_row(*promise.select);
         ++depth) {
      const Query& select = *promise.select;
      const std::vector<Column> outputs = std::exchange(promise.columns, {});
      if (!follow_outputs(tree, select, outputs, promise.columns) || promise.columns.empty()) break;
      promises.push_back(promise);
      const SourceId source = promise.columns.front().source;
      if (select.where ||
          !std::ranges::all_of(promise.columns, [&](Column column) { return column.source == source; }))
        break;
      promise.select = body_of(tree, source);
    }
  }
  return promises;
}

}  // namespace headwater::lint
