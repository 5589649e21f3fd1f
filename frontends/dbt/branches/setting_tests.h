#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "frontends/dbt/render/detour.h"
#include "jinja/syntax/tree.h"
#include "jinja/values/operators.h"

namespace headwater::dbt {

/// The expression that each variable was set to, the latest last.
using Aliases = std::vector<std::pair<Name, const jinja::Expr*>>;

/// A condition about one setting alone, such as `var('region') == 'eu'` or `var('audit', false)`.
struct SettingTest {
  /// As in `Setting`.
  Name owner;
  std::string key;
  jinja::Value fallback;  ///< Of `var` or `env_var`. Undefined if there is none, or it is no constant.

  /// With none, the truth of the setting is tested.
  std::optional<jinja::Comparison> comparison;
  jinja::Value operand;
  bool is_reversed = false;  ///< The operand stands on the left.

  /// Nothing if it cannot be told.
  std::optional<bool> holds_for(const jinja::Value& value) const;
  /// A value that gives the answer, and that a run with `current` could as well have had. Else undefined.
  jinja::Value value_for(bool answer, const jinja::Value& current) const;
  /// The operand, or its items.
  std::span<const jinja::Value> named_values() const;
};

/// The expression that `expr` stands for, if it is a variable.
const jinja::Expr& resolve_alias(const jinja::Expr& expr, const Aliases& aliases);

/// Nothing for any other condition. It looks through `| lower`, `| as_bool` and the like, so the answer is a
/// good guess: it only chooses what else to render.
std::optional<SettingTest> as_setting_test(const jinja::Expr& condition, const Aliases& aliases);

}  // namespace headwater::dbt
