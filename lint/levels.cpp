#include "lint/levels.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "base/format.h"
#include "lint/pages.h"
#include "lint/rules.h"
#include "project/findings.h"

namespace headwater::lint {
namespace {

using project::LevelOverride;
using project::RuleLevel;

const RuleLevel* find_level(std::span<const RuleLevel> levels, Rule rule) {
  const auto found = std::ranges::find(levels, rule.name, &RuleLevel::rule);
  return found == levels.end() ? nullptr : &*found;
}

std::optional<Severity> overall_level(const project::LintSettings& settings, Rule rule) {
  if (const RuleLevel* const level = find_level(settings.levels, rule)) return level->severity;
  return rules::is_off_by_default(rule) ? std::nullopt : std::optional(rule.severity);
}

}  // namespace

std::optional<Severity> level_of(const project::LintSettings& settings, Rule rule, std::string_view path) {
  for (const LevelOverride& each : std::views::reverse(settings.overrides)) {
    const RuleLevel* const level = find_level(each.levels, rule);
    if (level != nullptr && each.paths.matches(path)) return level->severity;
  }
  return overall_level(settings, rule);
}

bool is_wanted(const project::LintSettings& settings, Rule rule) {
  return overall_level(settings, rule) ||
         std::ranges::any_of(settings.overrides, [&](const LevelOverride& each) {
           const RuleLevel* const level = find_level(each.levels, rule);
           return level != nullptr && level->severity;
         });
}

std::vector<Diagnostic> unknown_rules(const project::LintSettings& settings) {
  std::vector<Diagnostic> warnings;
  const auto check = [&](std::span<const RuleLevel> levels) {
    for (const RuleLevel& level : levels) {
      if (find_page(level.rule) != nullptr) continue;
      warnings.push_back({.rule = project::as_warning(rules::kInvalidProject),
                          .location = level.location,
                          .message = formatted("there is no rule `{}`", level.rule),
                          .help = suggest_rule(level.rule)});
    }
  };
  check(settings.levels);
  for (const LevelOverride& each : settings.overrides) check(each.levels);
  return warnings;
}

}  // namespace headwater::lint
