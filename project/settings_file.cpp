#include "project/settings_file.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "project/lint_settings_file.h"
#include "project/yaml/reader.h"
#include "semantic/dialect.h"

namespace headwater::project {
namespace {

constexpr auto kKeys = std::to_array<std::string_view>(
    {"complete_sources", "dialect", "exclude", "functions", "overrides", "rules", "schema_files", "tags"});

std::string listed(std::span<const std::string_view> words) {
  return join(std::vector<std::string>(words.begin(), words.end()), ", ");
}

std::string suggestion_among(std::span<const std::string_view> words, std::string_view written) {
  SpellingSuggester suggester(written);
  for (const std::string_view word : words) suggester.offer(word);
  return suggester.help();
}

/// The SQL files that a path, a folder or a pattern names. It may lead out of the project.
std::vector<std::string> expand_schema_path(const FileSource& source, std::string_view written,
                                            Findings& findings) {
  const std::string path = join_paths("", written);
  if (source.exists(path)) return {path};
  const std::size_t wildcard = path.find_first_of("*?[");
  const std::string_view folder =
      wildcard == std::string::npos ? path : parent_path(std::string_view(path).substr(0, wildcard));
  PathPatterns pattern;
  pattern.add("/" + (wildcard == std::string::npos ? "*" : path.substr(folder.size())));
  std::vector<std::string> files = source.list_files(folder);
  std::erase_if(files, [&](std::string_view file) {
    return findings.note_closed_folder(file) || !ends_with_ignoring_case(file, ".sql") ||
           !pattern.matches(file.substr(folder.empty() ? 0 : folder.size() + 1));
  });
  return files;
}

std::vector<std::string> read_schema_files(YamlReader& reader, const YamlNode& root, const FileSource& source,
                                           Findings& findings) {
  std::vector<std::string> files;
  for (const std::string& written : reader.texts(root, "schema_files")) {
    const std::vector<std::string> found = expand_schema_path(source, written, findings);
    if (found.empty()) reader.report(root["schema_files"], formatted("`{}` names no SQL file", written));
    files.insert(files.end(), found.begin(), found.end());
  }
  std::ranges::sort(files);
  files.erase(std::ranges::unique(files).begin(), files.end());
  return files;
}

}  // namespace

std::expected<Settings, Diagnostic> read_settings(FileCache& files, Findings& findings) {
  if (!files.source().exists(kSettingsFile)) return Settings{.lint = std::make_shared<const LintSettings>()};
  const std::expected<YamlDocumentPtr, Diagnostic> document = files.read_yaml(kSettingsFile);
  if (!document) return std::unexpected(document.error());

  Findings faults;
  YamlReader reader(**document, nullptr, faults);
  const YamlNode& root = reader.root();
  warn_of_unknown_keys(reader, root, kKeys, findings);
  Settings settings{.dialect = reader.text(root, "dialect").value_or(""),
                    .schema_files = read_schema_files(reader, root, files.source(), findings),
                    .complete_sources = reader.texts(root, "complete_sources"),
                    .lint = std::make_shared<const LintSettings>(read_lint_settings(reader, root, findings))};
  for (const std::string& pattern : reader.texts(root, "exclude")) settings.exclude.add(pattern);

  if (!faults.diagnostics.empty()) return std::unexpected(faults.diagnostics.front());
  if (!settings.dialect.empty() && semantic::find_dialect(settings.dialect) == nullptr) {
    return std::unexpected(unknown_dialect(settings.dialect, reader.locate(root["dialect"])));
  }
  return settings;
}

void warn_of_unknown_keys(const YamlReader& reader, const YamlNode& map,
                          std::span<const std::string_view> keys, Findings& findings) {
  for (const YamlEntry& entry : map.entries()) {
    const std::string_view key = entry.key.text();
    if (std::ranges::contains(keys, key)) continue;
    const std::string suggestion = suggestion_among(keys, key);
    findings.diagnostics.push_back(
        {.rule = as_warning(rules::kInvalidProject),
         .location = reader.locate(entry.key),
         .message = formatted("there is no setting `{}`", key),
         .help = suggestion.empty() ? "the settings are " + listed(keys) : suggestion});
  }
}

Diagnostic unknown_dialect(std::string_view name, Location location) {
  const std::string suggestion = suggestion_among(semantic::dialect_names(), name);
  return {.rule = rules::kInvalidProject,
          .location = std::move(location),
          .message = formatted("there is no dialect `{}`", name),
          .help = suggestion.empty() ? dialect_help() : suggestion};
}

std::string dialect_help() {
  return formatted("pass `--dialect`, or set `dialect` in {}, with one of {}", kSettingsFile,
                   listed(semantic::dialect_names()));
}

}  // namespace headwater::project
