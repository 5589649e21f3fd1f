#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "project/lint_settings.h"

namespace headwater::lint {

/// The severity of a finding of `rule` in the file at `path`. Nothing where the rule is off.
std::optional<Severity> level_of(const project::LintSettings& settings, Rule rule, std::string_view path);

/// Whether the rule is on for any file, and so worth running.
bool is_wanted(const project::LintSettings& settings, Rule rule);

/// A warning for each name in the settings that is no rule.
std::vector<Diagnostic> unknown_rules(const project::LintSettings& settings);

}  // namespace headwater::lint
