#include "frontends/dbt/load/profile.h"

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/render/adapter.h"
#include "project/credentials.h"
#include "project/settings_file.h"
#include "project/yaml/reader.h"
#include "semantic/dialect.h"

namespace headwater::dbt {
namespace {

constexpr std::string_view kProfilesFile = "profiles.yml";

/// The same place, in a file of blanks.
Location without_text(const Location& location) {
  const Position start = location.start();
  std::string blanks = std::string(start.line - 1, '\n') + std::string(start.column - 1, ' ');
  const Span span = span_at(blanks.size(), 0);
  return {make_source_file(location.file->path(), std::move(blanks)), span};
}

Diagnostic without_text(Diagnostic diagnostic) {
  if (diagnostic.location.file) diagnostic.location = without_text(diagnostic.location);
  return diagnostic;
}

std::string from_environment(const TemplateScope& scope, std::string_view name) {
  const auto found = scope.environment->find(name);
  return found == scope.environment->end() ? "" : found->second;
}

/// The first file that has the profile; null if none does.
std::expected<YamlDocumentPtr, Diagnostic> find_profiles(std::string_view profile_name,
                                                         const LoadOptions& options, const Settings& settings,
                                                         const TemplateScope& scope, FileCache& files) {
  std::vector<std::string> folders;
  if (!options.profiles_dir.empty()) {
    folders = {options.profiles_dir};
  } else if (!settings.profiles_dir.text.empty()) {
    folders = {from_environment(scope, "DBT_PROFILES_DIR"), settings.profiles_dir.text};
    std::erase(folders, "");
  } else {
    folders = {from_environment(scope, "DBT_PROFILES_DIR"), ""};
    if (!options.home.empty()) folders.push_back(join_paths(options.home, ".dbt"));
  }
  for (const std::string& folder : folders) {
    const std::string path = join_paths(folder, kProfilesFile);
    if (profile_name.empty() || !files.source().exists(path)) continue;
    std::expected<YamlDocumentPtr, Diagnostic> document = files.source().read_anywhere(path).and_then(
        [](const SourceFilePtr& file) { return parse_yaml(file); });
    if (!document || (*document)->root[profile_name].is_map()) return document;
  }
  return nullptr;
}

/// DuckDB names its database after the file.
std::string database_of_path(std::string_view path) {
  if (path.empty() || path.starts_with(":memory:")) return "memory";
  path = path.substr(0, path.find('?'));
  path.remove_prefix(path.find_last_of("/:") + 1);
  path.remove_prefix(std::min(path.find_first_not_of('.'), path.size()));
  return path.empty() ? "my_db" : std::string(path.substr(0, path.find('.')));
}

class ProfileReader {
 public:
  ProfileReader(const YamlDocument& document, std::string_view name, const TemplateScope& scope,
                Findings& findings)
      : reader_(document, std::cref(scope), findings),
        quiet_(document, std::cref(scope), ignored_),
        profile_(document.root[name]) {}

  std::string default_target() { return quiet_.text(profile_, "target").value_or("default"); }

  /// The output that is asked for. Else the default one, unless only another suits the dialect.
  std::expected<const YamlEntry*, Diagnostic> choose_output(std::string_view target,
                                                            std::string_view dialect) {
    const std::span<const YamlEntry> outputs = reader_.mapping(profile_, "outputs").entries();
    const std::string wanted = target.empty() ? default_target() : std::string(target);
    const auto named =
        std::ranges::find(outputs, wanted, [](const YamlEntry& output) { return output.key.text(); });
    if (!target.empty()) {
      if (named != outputs.end()) return &*named;
      return std::unexpected(no_such_target(target, outputs));
    }
    const auto suits = [&](const YamlEntry& output) {
      return dialect.empty() || semantic::find_dialect(quiet_.text(output.value, "type").value_or("")) ==
                                    semantic::find_dialect(dialect);
    };
    if (named != outputs.end() && suits(*named)) return &*named;
    if (const auto other = std::ranges::find_if(outputs, suits); other != outputs.end()) return &*other;
    return named == outputs.end() ? nullptr : &*named;
  }

  std::expected<Target, Diagnostic> read_output(const YamlEntry& output, std::string_view dialect) {
    const std::string type = to_lower(quiet_.text(output.value, "type").value_or(""));
    if (dialect.empty() && semantic::find_dialect(type) == nullptr) {
      return std::unexpected(Diagnostic{
          .rule = rules::kInvalidProject,
          .location = reader_.locate(type.empty() ? output.key : output.value["type"]),
          .message = type.empty() || has_hole(type)
                         ? formatted("the adapter of the target `{}` is not known", output.key.text())
                         : formatted("the adapter `{}` is not supported", type),
          .help = dialect_help()});
    }
    Target target{.name = std::string(output.key.text()),
                  .type = dialect.empty() ? type : std::string(dialect),
                  .database = first_text(output.value, {"database", "dbname", "project", "catalog"}),
                  .schema = first_text(output.value, {"schema", "dataset"})};
    target.ansi_mode = read_ansi_mode(output.value);
    if (const Adapter* const own = find_adapter(type)) {
      if (target.database.empty() && own->names_database_after_path)
        target.database = database_of_path(first_text(output.value, {"path"}));
      if (target.schema.empty()) target.schema = own->default_schema;
    }
    for (const YamlEntry& other : profile_["outputs"].entries()) {
      const std::string adapter = to_lower(quiet_.text(other.value, "type").value_or(""));
      const semantic::Dialect* const others = semantic::find_dialect(adapter);
      if (&other != &output && others != nullptr && others != semantic::find_dialect(target.type))
        target.other_adapters.emplace(other.key.text(), adapter);
    }
    return target;
  }

  /// A template seldom reads these, so one that is not set is not worth a warning.
  Json detail(const YamlEntry& output, std::string_view key) {
    return without_credentials(key, quiet_.value(output.value[key]));
  }

 private:
  /// dbt-databricks and dbt-spark each have their own key for the settings of a session.
  std::optional<bool> read_ansi_mode(const YamlNode& output) {
    for (const std::string_view key : {"session_properties", "server_side_parameters"}) {
      for (const YamlEntry& setting : output[key].entries()) {
        const std::string name = to_lower(setting.key.text());
        if (name != "ansi_mode" && name != "spark.sql.ansi.enabled") continue;
        const Json value = quiet_.value(setting.value);
        const std::string text = to_lower(value.is_string() ? value.get<std::string>() : value.dump());
        if (text == "true" || text == "false") return text == "true";
      }
    }
    return std::nullopt;
  }

  std::string first_text(const YamlNode& output, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (std::optional<std::string> text = reader_.text(output, key)) return std::move(*text);
    }
    return "";
  }

  Diagnostic no_such_target(std::string_view target, std::span<const YamlEntry> outputs) const {
    std::vector<std::string> names;
    for (const YamlEntry& output : outputs) names.emplace_back(output.key.text());
    return {.rule = rules::kInvalidProject,
            .location = reader_.locate(profile_),
            .message = formatted("the profile has no target `{}`", target),
            .help = names.empty() ? "" : "`--target` takes one of " + join(names, ", ")};
  }

  Findings ignored_;
  YamlReader reader_;
  YamlReader quiet_;
  const YamlNode& profile_;
};

/// Fills in the defaults and `values`. `detail` gives what the profile has for any other key.
Target completed(Target target, std::string_view profile_name,
                 const std::function<Json(std::string_view)>& detail) {
  const Adapter& adapter = *find_adapter(target.type);
  if (target.database.empty() && adapter.includes_database) target.database = kDefaultDatabase;
  if (target.schema.empty()) target.schema = kDefaultSchema;
  const Json database = target.database.empty() ? Json() : Json(target.database);
  const Json threads = detail("threads");
  Json values = {{"name", target.name},
                 {"target_name", target.name},
                 {"type", target.type},
                 {"database", database},
                 {"schema", target.schema},
                 {"profile_name", profile_name},
                 {"threads", threads.is_number() ? threads : Json(1)}};
  for (const auto& [key, fallback] : adapter.target_keys->items()) {
    Json value = detail(key);
    for (const auto& [alias, meaning] : adapter.aliases) {
      if (value.is_null() && meaning == key) value = detail(alias);
    }
    values[key] = value.is_null() ? fallback : value;
  }
  for (const auto& [alias, meaning] : adapter.aliases) {
    if (values.contains(meaning)) values[alias] = Json(values[meaning]);
  }
  target.values = share(std::move(values));
  return target;
}

std::pair<std::string, Target::Choice> asked_target(const LoadOptions& options, const Settings& settings,
                                                    const TemplateScope& scope) {
  using enum Target::Choice;
  if (!options.target.empty()) return {options.target, kFlag};
  if (std::string name = from_environment(scope, "DBT_TARGET"); !name.empty()) return {name, kEnvironment};
  return {settings.target, settings.target.empty() ? kNone : kSetting};
}

std::expected<Target, Diagnostic> read_target(std::string_view profile_name, std::string_view dialect,
                                              const LoadOptions& options, const Settings& settings,
                                              const TemplateScope& scope, FileCache& files,
                                              Findings& findings) {
  using enum Target::Choice;
  const auto [name, asked] = asked_target(options, settings, scope);
  const std::expected<YamlDocumentPtr, Diagnostic> profiles =
      find_profiles(profile_name, options, settings, scope, files);
  if (!profiles && dialect.empty()) return std::unexpected(profiles.error());
  if (!profiles) findings.diagnostics.push_back(profiles.error());

  if (profiles && *profiles) {
    ProfileReader reader(**profiles, profile_name, scope, findings);
    const std::expected<const YamlEntry*, Diagnostic> output = reader.choose_output(name, dialect);
    if (!output) return std::unexpected(output.error());
    if (*output != nullptr) {
      return reader.read_output(**output, dialect).transform([&](Target target) {
        const Target::Choice unasked =
            target.name == reader.default_target() ? kProfileDefault : kSuitsDialect;
        target.choice = asked == kNone ? unasked : asked;
        target.profile_path = (*profiles)->file->path();
        return completed(std::move(target), profile_name,
                         [&](std::string_view key) { return reader.detail(**output, key); });
      });
    }
  }
  if (dialect.empty()) {
    return std::unexpected(missing_dialect(
        profile_name.empty()
            ? ""
            : formatted("no {} has a target for the profile `{}`", kProfilesFile, profile_name)));
  }
  return completed({.name = name.empty() ? std::string(kDefaultTargetName) : name,
                    .type = std::string(dialect),
                    .choice = asked},
                   profile_name,
                   [](std::string_view) { return Json(hole_text(UnknownReason::kUnsetVariable)); });
}

}  // namespace

std::expected<Target, Diagnostic> settle_target(std::string_view profile_name, std::string_view dialect,
                                                const LoadOptions& options, const Settings& settings,
                                                const TemplateScope& scope, FileCache& files,
                                                Findings& findings) {
  if (!dialect.empty() && semantic::find_dialect(dialect) == nullptr)
    return std::unexpected(unknown_dialect(dialect, {}));
  if (!options.profiles_dir.empty() &&
      !files.source().exists(join_paths(options.profiles_dir, kProfilesFile))) {
    return std::unexpected(Diagnostic{.rule = rules::kInvalidProject,
                                      .message = formatted("`--profiles-dir` names `{}`, which has no {}",
                                                           options.profiles_dir, kProfilesFile)});
  }
  if (const WrittenPattern& folder = settings.profiles_dir;
      options.profiles_dir.empty() && !folder.text.empty()) {
    const auto file = read_named_file(folder, join_paths(folder.text, kProfilesFile), files.source());
    const bool is_at_setting = !file && file.error().location.file == folder.location.file;
    if (!file) return std::unexpected(is_at_setting ? file.error() : without_text(file.error()));
  }
  Findings own;
  std::expected<Target, Diagnostic> target =
      read_target(profile_name, to_lower(dialect), options, settings, scope, files, own);
  if (!target) return std::unexpected(without_text(std::move(target.error())));
  for (Diagnostic& diagnostic : own.diagnostics)
    findings.diagnostics.push_back(without_text(std::move(diagnostic)));
  for (UnsetVariable& unset : own.unset_variables) {
    unset.location = without_text(unset.location);
    findings.unset_variables.push_back(std::move(unset));
  }
  return target;
}

}  // namespace headwater::dbt
