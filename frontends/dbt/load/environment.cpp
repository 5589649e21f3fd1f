#include "frontends/dbt/load/environment.h"

#include <algorithm>
#include <optional>
#include <string>

#include "base/format.h"
#include "base/hidden_files.h"
#include "base/text.h"
#include "project/credentials.h"
#include "project/load.h"

namespace headwater::dbt {
namespace {

constexpr std::string_view kBlanks = " \t\f\v";
constexpr std::string_view kSpace = " \t\f\v\r\n";

struct Binding {
  std::string name;
  std::string value;
};

/// Reads one `NAME=value` at a time. As in python-dotenv, a line that is malformed sets nothing.
class DotenvReader {
 public:
  explicit DotenvReader(std::string_view text) : rest_(text) {}

  bool is_done() {
    skip(kSpace);
    return rest_.empty();
  }

  std::optional<Binding> next() {
    std::optional<Binding> binding = read_binding();
    const std::string_view after = trim(take_until("\r\n"));
    return after.empty() || after.starts_with('#') ? binding : std::nullopt;
  }

 private:
  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view take_until(std::string_view marks) { return take(rest_.find_first_of(marks)); }
  bool skip(std::string_view marks) { return !take(rest_.find_first_not_of(marks)).empty(); }

  std::optional<Binding> read_binding() {
    if (rest_.starts_with("export ") || rest_.starts_with("export\t")) take_until(kBlanks);
    skip(kBlanks);
    std::optional<std::string> name =
        rest_.starts_with('\'') ? quoted() : std::string(take_until("=# \t\r\n"));
    skip(kBlanks);
    if (!name || name->empty() || !rest_.starts_with('=')) return std::nullopt;
    take(1);
    const bool is_comment = skip(kBlanks) && rest_.starts_with('#');
    std::optional<std::string> value = is_comment                                          ? ""
                                       : rest_.starts_with('\'') || rest_.starts_with('"') ? quoted()
                                                                                           : unquoted();
    if (!value) return std::nullopt;
    return Binding{std::move(*name), std::move(*value)};
  }

  std::string unquoted() {
    const std::string_view line = take_until("\r\n");
    return std::string(trim(line.substr(0, std::min(line.find(" #"), line.find("\t#")))));
  }

  /// It may go on over several lines.
  std::optional<std::string> quoted() {
    constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
    const char quote = rest_.front();
    const std::string_view escapes = quote == '"' ? R"(\'"abfnrtv)" : R"(\')";
    std::string text;
    for (std::size_t at = 1; at < rest_.size(); ++at) {
      if (rest_[at] == quote) {
        take(at + 1);
        return text;
      }
      const bool may_escape = rest_[at] == '\\' && at + 1 < rest_.size();
      const std::size_t escape = may_escape ? escapes.find(rest_[at + 1]) : std::string_view::npos;
      text += escape == std::string_view::npos ? rest_[at] : kMeanings[escape];
      if (escape != std::string_view::npos) ++at;
    }
    return std::nullopt;
  }

  std::string_view rest_;
};

/// Fills in `${NAME}` and `${NAME:-default}`.
class Interpolator {
 public:
  Interpolator(const Environment& outer, const Environment& own) : outer_(outer), own_(own) {}

  std::string fill_in(std::string_view rest) {
    std::string text;
    for (std::size_t start = rest.find("${"); start != std::string_view::npos; start = rest.find("${")) {
      const std::size_t end = rest.find('}', start);
      if (end == std::string_view::npos) break;
      const std::string_view value = value_of(rest.substr(start, end + 1 - start));
      if (has_hole(value) || value.size() > bytes_left_) return hole_text(UnknownReason::kUnsetVariable);
      bytes_left_ -= value.size();
      text.append(rest.substr(0, start)).append(value);
      rest.remove_prefix(end + 1);
    }
    return text.append(rest);
  }

 private:
  /// What is no variable, as `${a:b}`, stays as it is.
  std::string_view value_of(std::string_view braced) const {
    const std::string_view inside = braced.substr(2, braced.size() - 3);
    const std::string_view name = inside.substr(0, inside.find(':'));
    const std::string_view fallback = inside.substr(name.size());
    if (!fallback.empty() && !fallback.starts_with(":-")) return braced;
    for (const Environment* const variables : {&outer_, &own_}) {
      if (const auto found = variables->find(name); found != variables->end()) return found->second;
    }
    return fallback.empty() ? fallback : fallback.substr(2);
  }

  const Environment& outer_;
  const Environment& own_;
  /// Each line may double a value, so all that is filled in has a limit. Past it, values are unknown.
  std::size_t bytes_left_ = std::size_t{16} << 20U;
};

/// Null where there is none that may be read.
SourceFilePtr find_dotenv(const FileSource& source, Findings& findings) {
  constexpr int kMostFoldersUp = 8;
  std::string path(kDotenvFile);
  for (int level = 0; !source.exists(path); ++level, path.insert(0, "../")) {
    if (level == kMostFoldersUp) return nullptr;
  }
  const std::expected<SourceFilePtr, Diagnostic> file = source.read_anywhere(path);
  if (file) return *file;
  // One above the repository is not the project's.
  if (path == kDotenvFile || file.error().rule != rules::kOutsideRepository) {
    Diagnostic warning = unreadable_file(path, file.error().message);
    warning.rule = as_warning(file.error().rule);
    warning.help = "the variables that it sets are taken to be unset";
    findings.diagnostics.push_back(std::move(warning));
  }
  return nullptr;
}

void add_other_names(Environment& environment) {
  for (const std::string_view option :
       {"DEBUG",     "DEFER",          "EMPTY",        "EVENT_TIME_END", "EVENT_TIME_START",
        "FAIL_FAST", "FULL_REFRESH",   "HOST",         "INVOCATION_ENV", "LOG_LEVEL",
        "LOG_PATH",  "PROFILE",        "PROFILES_DIR", "PROJECT_DIR",    "SAMPLE",
        "STATE",     "STORE_FAILURES", "TARGET",       "TARGET_PATH",    "WARN_ERROR"}) {
    const std::string newer = formatted("DBT_ENGINE_{}", option);
    const std::string older = formatted("DBT_{}", option);
    if (environment.contains(newer)) {
      environment[older] = environment.at(newer);
    } else if (environment.contains(older)) {
      environment[newer] = environment.at(older);
    }
  }
}

}  // namespace

Environment parse_dotenv(std::string_view text, const Environment& outer) {
  Environment own;
  Interpolator interpolator(outer, own);
  for (DotenvReader reader(text); !reader.is_done();) {
    if (const std::optional<Binding> binding = reader.next()) {
      const Environment one = {{binding->name, interpolator.fill_in(binding->value)}};
      own[binding->name] = without_credentials(one).begin()->second;
    }
  }
  return own;
}

void complete_environment(Environment& environment, const FileSource& source, Findings& findings) {
  if (const SourceFilePtr file = find_dotenv(source, findings)) {
    Environment from_file = parse_dotenv(file->text(), environment);
    std::erase_if(from_file, leads_to_outer_profile);
    environment.merge(from_file);
  }
  add_other_names(environment);
}

}  // namespace headwater::dbt
