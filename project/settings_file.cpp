#include "project/settings_file.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "project/lint_settings_file.h"
#include "project/yaml/reader.h"
#include "project/yaml/values.h"
#include "semantic/dialect.h"

namespace headwater::project {
namespace {

constexpr auto kKeys =
    std::to_array<std::string_view>({"ansi_mode", "baseline", "catalog", "complete_sources", "dialect", "env",
                                     "exclude", "functions", "options", "overrides", "profiles_dir", "rules",
                                     "schema_files", "tags", "tags_from_meta", "target", "vars"});

std::string listed(std::span<const std::string_view> words) {
  return join(std::vector<std::string>(words.begin(), words.end()), ", ");
}

std::string suggestion_among(std::span<const std::string_view> words, std::string_view written) {
  SpellingSuggester suggester(written);
  for (const std::string_view word : words) suggester.offer(word);
  return suggester.help();
}

/// The SQL files that a path, a folder or a pattern names, among them the folders that were not entered.
std::vector<std::string> expand_schema_path(const FileSource& source, std::string_view written) {
  const std::string path = join_paths("", written);
  const std::size_t wildcard = source.exists(path) ? std::string::npos : path.find_first_of("*?[");
  const std::string_view folder =
      wildcard == std::string::npos ? path : parent_path(std::string_view(path).substr(0, wildcard));
  source.admit(folder, Admission::kSetting);
  if (source.exists(path)) return {path};
  PathPatterns pattern;
  pattern.add("/" + (wildcard == std::string::npos ? "*" : path.substr(folder.size())));
  std::vector<std::string> files = source.list_files(folder);
  std::erase_if(files, [&](std::string_view file) {
    const std::string_view within = file.substr(folder.empty() ? 0 : folder.size() + 1);
    if (is_closed_folder(file)) return false;
    return within.starts_with('.') || within.contains("/.") || !ends_with_ignoring_case(file, ".sql") ||
           !pattern.matches(within);
  });
  return files;
}

std::vector<std::string> read_schema_files(YamlReader& reader, const YamlNode& root, const FileSource& source,
                                           Findings& findings) {
  std::vector<std::string> files;
  for (const WrittenPattern& written : read_patterns(reader, root, "schema_files")) {
    const std::vector<std::string> found = expand_schema_path(source, written.text);
    if (found.empty()) reader.report(root["schema_files"], formatted("`{}` names no SQL file", written.text));
    for (const std::string& path : found) {
      const std::expected<SourceFilePtr, Diagnostic> file = source.read(path);
      if (!file && (is_closed_folder(path) || file.error().rule == rules::kOutsideRepository)) {
        Diagnostic& finding = findings.diagnostics.emplace_back(file.error());
        if (finding.rule == rules::kOutsideRepository) finding.location = written.location;
      } else {
        files.push_back(path);
      }
    }
  }
  std::ranges::sort(files);
  files.erase(std::ranges::unique(files).begin(), files.end());
  return files;
}

/// The project may be a stranger's, so the file is read like any other of its own, and not as a flag's is.
WrittenPattern read_path(YamlReader& reader, const YamlNode& root, std::string_view key,
                         const FileSource& source) {
  const std::string written = reader.text(root, key).value_or("");
  if (written.empty()) return {};
  const std::string path = join_paths("", written);
  if (!path.empty()) source.admit(path, Admission::kSetting);
  return {path.empty() ? "." : path, reader.locate(root[key])};
}

Environment read_environment(YamlReader& reader, const YamlNode& root) {
  Environment environment;
  for (const auto& [name, value] : reader.mapping(root, "env").entries()) {
    if (value.is_scalar()) {
      environment[std::string(name.text())] = value.text();
    } else {
      reader.report(name, formatted("the variable `{}` has no text for its value", name.text()),
                    "write `\"\"` for an empty one");
    }
  }
  return environment;
}

JsonPtr read_vars(YamlReader& reader, const YamlNode& root) {
  const YamlNode& vars = reader.mapping(root, "vars");
  return vars.is_map() ? share(yaml_to_vars(vars)) : empty_object();
}

}  // namespace

std::expected<Settings, Diagnostic> read_settings(FileCache& files, Findings& findings) {
  std::vector<std::string_view> names(kSettingsFiles.begin(), kSettingsFiles.end());
  std::erase_if(names, [&](std::string_view name) { return !files.source().exists(name); });
  if (names.empty()) return Settings{.lint = std::make_shared<const LintSettings>()};
  if (names.size() > 1) {
    return std::unexpected(
        Diagnostic{.rule = rules::kInvalidProject,
                   .location = {make_source_file(std::string(names[1]), "")},
                   .message = formatted("the project has both {} and {}", names[0], names[1]),
                   .help = "keep the settings in one of them"});
  }
  const std::expected<YamlDocumentPtr, Diagnostic> document = files.read_yaml(names.front());
  if (!document) return std::unexpected(document.error());

  Findings faults;
  YamlReader reader(**document, nullptr, faults);
  const YamlNode& root = reader.root();
  warn_of_unknown_keys(reader, root, kKeys, findings);
  Settings settings{.file = std::string(names.front()),
                    .dialect = reader.text(root, "dialect").value_or(""),
                    .ansi_mode = reader.flag(root, "ansi_mode"),
                    .vars = read_vars(reader, root),
                    .target = reader.text(root, "target").value_or(""),
                    .profiles_dir = read_path(reader, root, "profiles_dir", files.source()),
                    .catalog = read_path(reader, root, "catalog", files.source()),
                    .baseline = read_path(reader, root, "baseline", files.source()),
                    .environment = read_environment(reader, root),
                    .schema_files = read_schema_files(reader, root, files.source(), findings),
                    .complete_sources = read_patterns(reader, root, "complete_sources"),
                    .lint = std::make_shared<const LintSettings>(read_lint_settings(reader, root, findings))};
  for (const std::string& pattern : reader.texts(root, "exclude")) settings.exclude.add(pattern);

  if (!faults.diagnostics.empty()) return std::unexpected(faults.diagnostics.front());
  if (!settings.dialect.empty() && semantic::find_dialect(settings.dialect) == nullptr) {
    return std::unexpected(unknown_dialect(settings.dialect, reader.locate(root["dialect"])));
  }
  return settings;
}

std::vector<WrittenPattern> read_patterns(YamlReader& reader, const YamlNode& map, std::string_view key) {
  std::vector<WrittenPattern> patterns;
  const std::vector<std::string> texts = reader.texts(map, key);
  const std::span<const YamlNode> items = map[key].items();
  patterns.reserve(texts.size());
  for (const std::string& text : texts)
    patterns.push_back(
        {text, reader.locate(items.size() == texts.size() ? items[patterns.size()] : map[key])});
  return patterns;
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

std::expected<SourceFilePtr, Diagnostic> read_named_file(const WrittenPattern& setting, std::string_view path,
                                                         const FileSource& source) {
  if (!source.exists(path)) {
    return std::unexpected(Diagnostic{.rule = rules::kInvalidProject,
                                      .location = setting.location,
                                      .message = formatted("there is no file `{}`", path)});
  }
  return source.read(path).transform_error([&](Diagnostic error) {
    if (error.rule == rules::kOutsideRepository) error.location = setting.location;
    return error;
  });
}

Diagnostic unknown_dialect(std::string_view name, Location location) {
  const std::string suggestion = suggestion_among(semantic::dialect_names(), name);
  return {.rule = rules::kInvalidProject,
          .location = std::move(location),
          .message = formatted("there is no dialect `{}`", name),
          .help = suggestion.empty() ? dialect_help() : suggestion};
}

Diagnostic missing_dialect(std::string_view reason) {
  return {.rule = rules::kInvalidProject,
          .message = formatted("the SQL dialect is not known{}{}", reason.empty() ? "" : ", since ", reason),
          .help = dialect_help()};
}

std::string dialect_help() {
  return formatted("pass `--dialect`, or set `dialect` in {}, with one of {}", kSettingsFile,
                   listed(semantic::dialect_names()));
}

}  // namespace headwater::project
