#include "frontends/dbt/hooks.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/text.h"

namespace headwater::dbt {
namespace {

/// A hook is its SQL, a dict that holds it, or the JSON of such a dict.
Hook read_hook(const Json& hook) {
  if (!hook.is_string())
    return {text_member(hook, "sql").value_or(""), flag_member(hook, "transaction").value_or(true)};
  const auto& text = hook.get_ref<const std::string&>();
  if (!trim(text).starts_with("{\"")) return {text};
  const Json parsed = Json::parse(text, nullptr, false);
  return parsed.is_object() ? read_hook(parsed) : Hook{text};
}

}  // namespace

std::vector<Hook> hooks_of(const Json& config, Moment moment) {
  std::vector<Hook> hooks;
  const Json* const listed = find_member(config, hook_key(moment));
  if (listed == nullptr) return hooks;
  for (const Json& hook : *listed) hooks.push_back(read_hook(hook));
  // The transaction encloses the model, so its hooks are the nearest to it.
  std::ranges::stable_partition(
      hooks, [&](const Hook& hook) { return hook.is_in_transaction == (moment == Moment::kAfter); });
  return hooks;
}

std::string hook_prefix(const Node& node, Moment moment) {
  return node.kind == NodeKind::kOperation ? formatted("in an {} hook: ", operation_key(moment))
                                           : formatted("in a {}: ", hook_key(moment));
}

}  // namespace headwater::dbt
