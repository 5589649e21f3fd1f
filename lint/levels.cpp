#include "lint/levels.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "base/format.h"
#include "base/spelling.h"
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
  const RuleInfo* const info = find_rule(rule.name);
  return info != nullptr && info->is_opt_in ? std::nullopt : std::optional(rule.severity);
}

Diagnostic warning(const Location& location, std::string message, std::string help) {
  return {.rule = project::as_warning(rules::kInvalidProject),
          .location = location,
          .message = std::move(message),
          .help = std::move(help)};
}

Diagnostic unknown_rule(const std::string& name, const Location& location) {
  return warning(location, formatted("there is no rule `{}`", name), suggest_rule(name));
}

void check_options(const project::RuleOptions& written, std::vector<Diagnostic>& warnings) {
  const RuleInfo* const info = find_rule(written.rule);
  if (info == nullptr) return warnings.push_back(unknown_rule(written.rule, written.location));
  for (const project::RuleOptions::Entry& entry : written.entries) {
    if (std::ranges::contains(info->options, entry.name, &Option::name)) continue;
    SpellingSuggester suggester(entry.name);
    for (const Option* option : info->options) suggester.offer(option->name);
    warnings.push_back(warning(entry.location, formatted("`{}` has no option `{}`", written.rule, entry.name),
                               suggester.help()));
  }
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

bool is_among(const project::LintSettings& settings, Rule rule, const Option& patterns, Name name) {
  return std::ranges::any_of(words_of(settings, rule, patterns), [&](const std::string& pattern) {
    return project::matches_wildcards(pattern, name.text());
  });
}

std::span<const std::string> words_of(const project::LintSettings& settings, Rule rule,
                                      const Option& option) {
  const auto written = std::ranges::find(settings.options, rule.name, &project::RuleOptions::rule);
  if (written == settings.options.end()) return option.defaults;
  const auto entry = std::ranges::find(written->entries, option.name, &project::RuleOptions::Entry::name);
  return entry == written->entries.end() ? option.defaults : entry->words;
}

std::vector<Diagnostic> unknown_rules(const project::LintSettings& settings) {
  std::vector<Diagnostic> warnings;
  const auto check = [&](std::span<const RuleLevel> levels) {
    for (const RuleLevel& level : levels) {
      if (find_rule(level.rule) == nullptr) warnings.push_back(unknown_rule(level.rule, level.location));
    }
  };
  check(settings.levels);
  for (const LevelOverride& each : settings.overrides) check(each.levels);
  for (const project::RuleOptions& each : settings.options) check_options(each, warnings);
  return warnings;
}

}  // namespace headwater::lint
