#include "project/lint_settings_file.h"

#include <array>
#include <string_view>

#include "base/format.h"
#include "base/text.h"
#include "project/settings_file.h"

namespace headwater::project {
namespace {

constexpr std::array<std::string_view, 2> kOverrideKeys = {"paths", "rules"};
constexpr std::array<std::string_view, 2> kTagKeys = {"cleared_by", "forbidden_in"};

std::vector<RuleLevel> read_levels(YamlReader& reader, const YamlNode& parent) {
  std::vector<RuleLevel> levels;
  for (const auto& [rule, value] : reader.mapping(parent, "rules").entries()) {
    RuleLevel& level = levels.emplace_back(std::string(rule.text()), std::nullopt, reader.locate(rule));
    for (const Severity severity : {Severity::kError, Severity::kWarning, Severity::kInfo}) {
      if (equals_ignoring_case(value.text(), severity_name(severity))) level.severity = severity;
    }
    // A tool that rewrites YAML turns `off` into `false`.
    if (level.severity || equals_ignoring_case(value.text(), "off") ||
        equals_ignoring_case(value.text(), "false"))
      continue;
    reader.report(value.is_null() ? rule : value, formatted("`{}` needs a level", rule.text()),
                  "the levels are error, warning, info and off");
  }
  return levels;
}

std::vector<RuleOptions> read_options(YamlReader& reader, const YamlNode& root) {
  std::vector<RuleOptions> all;
  const YamlNode& by_rule = reader.mapping(root, "options");
  for (const YamlEntry& rule : by_rule.entries()) {
    RuleOptions& options = all.emplace_back(std::string(rule.key.text()), reader.locate(rule.key));
    const YamlNode& written = reader.mapping(by_rule, rule.key.text());
    for (const YamlEntry& option : written.entries()) {
      std::vector<std::string> words = reader.texts(written, option.key.text());
      for (std::string& word : words) word = to_lower(word);
      options.entries.push_back(
          {std::string(option.key.text()), std::move(words), reader.locate(option.key)});
    }
  }
  return all;
}

PathPatterns read_paths(YamlReader& reader, const YamlNode& parent, std::string_view key,
                        std::vector<WrittenPattern>& written) {
  PathPatterns paths;
  for (WrittenPattern& pattern : read_patterns(reader, parent, key)) {
    paths.add(pattern.text);
    written.push_back(std::move(pattern));
  }
  return paths;
}

}  // namespace

LintSettings read_lint_settings(YamlReader& reader, const YamlNode& root, Findings& warnings) {
  LintSettings settings{.levels = read_levels(reader, root),
                        .options = read_options(reader, root),
                        .fingerprint = fingerprint_of(reader.file()->text())};
  for (const YamlNode& item : reader.list(root, "overrides")) {
    warn_of_unknown_keys(reader, item, kOverrideKeys, warnings);
    settings.overrides.push_back(
        {read_paths(reader, item, "paths", settings.path_patterns), read_levels(reader, item)});
    if (settings.overrides.back().paths.empty())
      reader.report(item, "an override needs `paths`, and `rules` for them");
  }
  const YamlNode& tags = reader.mapping(root, "tags");
  for (const YamlEntry& entry : tags.entries()) {
    const YamlNode& policy = reader.mapping(tags, entry.key.text());
    warn_of_unknown_keys(reader, policy, kTagKeys, warnings);
    settings.tags.push_back(
        {Name(entry.key.text()), read_paths(reader, policy, "forbidden_in", settings.path_patterns)});
    for (const std::string& function : reader.texts(policy, "cleared_by"))
      settings.tags.back().cleared_by.push_back(Name(function.substr(function.rfind('.') + 1)).lower());
  }
  settings.tags_from_meta = reader.texts(root, "tags_from_meta");
  for (const std::string& pattern : reader.texts(root, "functions"))
    settings.functions.push_back(to_lower(pattern));
  return settings;
}

}  // namespace headwater::project
