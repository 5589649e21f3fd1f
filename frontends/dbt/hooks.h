#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "frontends/dbt/vocabulary.h"
#include "project/node.h"

namespace headwater::dbt {

/// An `on-run-start` operation has its SQL as a pre-hook, and an `on-run-end` one as a post-hook.
enum class Moment : std::uint8_t { kBefore, kAfter };

struct Hook {
  std::string sql;  ///< A template.
  bool is_in_transaction = true;
};

/// The setting that lists them.
constexpr std::string_view hook_key(Moment moment) {
  return moment == Moment::kBefore ? "pre-hook" : "post-hook";
}
/// The key of `dbt_project.yml` that lists the operations.
constexpr std::string_view operation_key(Moment moment) {
  return moment == Moment::kBefore ? "on-run-start" : "on-run-end";
}

/// In the order in which dbt runs them.
std::vector<Hook> hooks_of(const Json& config, Moment moment);

/// What starts the message of a fault in a hook's template, such as "in a post-hook: ".
std::string hook_prefix(const Node& node, Moment moment);

}  // namespace headwater::dbt
