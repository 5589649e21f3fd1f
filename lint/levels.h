#pragma once

#include <any>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "lint/registry.h"
#include "project/lint_settings.h"

// What a project's settings make of the registry's defaults.
namespace headwater::lint {

/// The severity of a finding of `rule` in the file at `path`. Nothing where the rule is off.
std::optional<Severity> level_of(const project::LintSettings& settings, Rule rule, std::string_view path);

/// Whether the rule is on for any file, and so worth running.
bool is_wanted(const project::LintSettings& settings, Rule rule);

/// Runs the rules that look at this type of subject, in the order of their names. Skips any that is off
/// everywhere.
template <typename Subject>
void run_rules(const project::LintSettings& settings, const Subject& subject) {
  for (const RuleInfo& info : all_rules()) {
    const auto* const check = std::any_cast<Check<Subject>>(&info.check);
    if (check != nullptr && is_wanted(settings, info.rule)) (*check)(subject);
  }
}

/// The words that the settings give one of a rule's options, or else its defaults.
std::span<const std::string> words_of(const project::LintSettings& settings, Rule rule, const Option& option);
/// Whether a name in lower case matches one of those words, taken as patterns.
bool is_among(const project::LintSettings& settings, Rule rule, const Option& patterns, Name name);

/// A warning for each name in the settings that is no rule, or no option of its rule.
std::vector<Diagnostic> unknown_rules(const project::LintSettings& settings);

}  // namespace headwater::lint
