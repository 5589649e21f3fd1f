#include "frontends/dataform/compilation.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <tuple>

#include "base/file_source.h"
#include "base/format.h"
#include "base/text.h"
#include "frontends/dataform/sandbox.h"
#include "project/scan.h"
#include "project/yaml/document.h"
#include "project/yaml/values.h"

namespace headwater::dataform {
namespace {

using project::Json;

/// The paths of a stack's calls, the innermost first.
std::vector<std::string> files_in(std::string_view stack) {
  std::vector<std::string> paths;
  for (std::string_view call : split(stack, '\n')) {
    call = trim(call);
    if (!call.starts_with("at ")) continue;
    call.remove_prefix(call.ends_with(')') ? call.find('(') + 1 : 3);
    paths.emplace_back(call.substr(0, call.find(':')));
  }
  return paths;
}

class Compiler {
 public:
  explicit Compiler(const Sources& sources)
      : sources_(sources), sandbox_([this](const std::string& path) { return module_text(path); }) {}

  Compilation compile() && {
    start();
    for (const std::string& path : sources_.paths) {
      if (parent_path(path) == "includes" && path.ends_with(".js")) run(path, result_.diagnostics);
    }
    for (const std::string& path : sources_.paths) {
      if (is_below(path, "definitions")) define(path);
    }
    compile_actions();
    warn_of_missing_packages();
    return std::move(result_);
  }

 private:
  /// Only scripts and their data can be asked for.
  std::optional<std::string> module_text(const std::string& path) const {
    const bool is_yaml = project::is_yaml_path(path);
    const bool is_module =
        is_yaml || path.ends_with(".js") || path.ends_with(".cjs") || path.ends_with(".json");
    const SourceFilePtr file = is_module && is_below(path, "") ? sources_.read(path) : nullptr;
    if (!file || !is_yaml) return file ? std::optional(std::string(file->text())) : std::nullopt;
    const auto document = project::parse_yaml(file);
    return document
               ? project::yaml_to_json((*document)->root).dump(-1, ' ', false, Json::error_handler_t::replace)
               : "";
  }

  void start() {
    const Json manifest = Json::parse(module_text("package.json").value_or(""), nullptr, false);
    Json packages = Json::array();
    if (const Json* const listed = project::find_member(manifest, "dependencies")) {
      for (const auto& [name, version] : listed->items()) packages.push_back(name);
    }
    Json includes = Json::array();
    std::ranges::copy_if(sources_.paths, std::back_inserter(includes), [](const std::string& path) {
      return parent_path(path) == "includes" && path.ends_with(".js");
    });
    const Json holes = {{"missing", hole_text(UnknownReason::kMissingPackage)},
                        {"failed", hole_text(UnknownReason::kEarlierError)},
                        {"unresolved", hole_text(UnknownReason::kEarlierError)},
                        {"unsupported", hole_text(UnknownReason::kUnsupported)}};
    const Json settings = {{"projectConfig", *sources_.project_config},
                           {"packages", packages},
                           {"includes", includes},
                           {"holes", holes},
                           {"now", sources_.now * 1000}};
    // It runs only our own script, so `value` throws for a bug of ours.
    std::ignore = sandbox_.call("start", Json::array({settings})).value();
  }

  project::JsonPtr trace() { return sandbox_.call("trace", Json::array()).value_or(project::empty_object()); }

  /// Nothing if the script has met something unknown, which may be the cause.
  std::optional<Diagnostic> finding_of(const ScriptError& error, const CompiledFile& own) {
    const project::JsonPtr last = trace();
    if (!error.is_limit && last->value("metUnknown", false)) return std::nullopt;
    Diagnostic finding{
        error.is_limit ? rules::kLimitExceeded : rules::kTemplateError, {own.file}, error.message};
    finding.location.span = call_at(own, last->value("call", -1))
                                .or_else([&] { return line_in(*own.file, error.stack); })
                                .value_or(Span());
    for (const std::string& path : files_in(error.stack)) {
      const SourceFilePtr file = path.starts_with('<') ? nullptr : sources_.read(path);
      if (!file) continue;
      if (path != own.file->path())
        finding.related.push_back({"it fails here", {file, line_in(*file, error.stack).value_or(Span())}});
      break;
    }
    return finding;
  }

  void enter(std::string_view entry, const Json& arguments, const CompiledFile& own,
             std::vector<Diagnostic>& diagnostics) {
    const auto done = sandbox_.call(entry, arguments);
    // What is unknown may have defined actions too, as a package's function does.
    result_.may_lack_actions =
        result_.may_lack_actions || !done || (entry == "run" && trace()->value("metUnknown", false));
    if (std::optional<Diagnostic> finding = done ? std::nullopt : finding_of(done.error(), own))
      diagnostics.push_back(*std::move(finding));
  }

  void run(const std::string& path, std::vector<Diagnostic>& diagnostics) {
    if (const SourceFilePtr file = sources_.read(path))
      enter("run", Json::array({path}), {file}, diagnostics);
  }

  /// Null if it cannot be read.
  CompiledFile* open(const std::string& path) {
    const SourceFilePtr file = sources_.read(path);
    result_.may_lack_actions = result_.may_lack_actions || !file;
    return file ? &result_.files.try_emplace(path, file).first->second : nullptr;
  }

  void define(const std::string& path) {
    const bool is_yaml = file_name(path) == "actions.yaml";
    CompiledFile* const own =
        is_yaml || path.ends_with(".js") || path.ends_with(".sqlx") ? open(path) : nullptr;
    if (own == nullptr) return;
    if (is_yaml) return define_in_yaml(*own);
    if (path.ends_with(".js")) return run(path, own->diagnostics);
    std::expected<Sqlx, Diagnostic> sqlx = parse_sqlx(own->file);
    if (!sqlx) {
      own->diagnostics.push_back(sqlx.error());
      std::vector<Diagnostic> same;
      return enter("defineSqlx", {path, "(", ""}, *own, same);
    }
    own->sqlx = *std::move(sqlx);
    const bool is_snippet = path == kSnippetPath && own->sqlx->config.empty();
    enter("defineSqlx",
          {path, is_snippet ? "({type: 'view'})" : config_code(*own->file, *own->sqlx),
           body_code(*own->file, *own->sqlx)},
          *own, own->diagnostics);
  }

  void define_in_yaml(CompiledFile& own) {
    const auto document = project::parse_yaml(own.file);
    result_.may_lack_actions = result_.may_lack_actions || !document;
    if (!document) return own.diagnostics.push_back(document.error());
    for (const project::YamlNode& item : (*document)->root["actions"].items()) {
      if (item.entries().empty()) continue;
      const auto& [kind, config] = item.entries().front();
      const project::YamlNode& name = config["filename"];
      const std::string path =
          name.is_null() ? own.file->path() : join_paths(parent_path(own.file->path()), name.text());
      if (!name.is_null() && !path.ends_with(".sql")) continue;
      if (open(path) == nullptr) {
        own.diagnostics.push_back(
            {rules::kInvalidProject, {own.file, name.span()}, formatted("there is no file `{}`", path)});
        continue;
      }
      const project::YamlNode& next = &item == &(*document)->root["actions"].items().back()
                                          ? project::YamlNode(span_at(own.file->whole().end, 0))
                                          : (&item)[1];
      entries_[path].push_back({own.file, {kind.span().begin, std::max(kind.span().end, next.span().begin)}});
      enter("defineInYaml", {path, kind.text(), project::yaml_to_json(config)}, own, own.diagnostics);
    }
  }

  void compile_actions() {
    const auto outlines = sandbox_.call("list", Json::array());
    if (!outlines) {
      const SourceFilePtr blamed =
          result_.files.empty() ? make_source_file("definitions", "") : result_.files.begin()->second.file;
      return result_.diagnostics.push_back(
          {rules::kTemplateError,
           {blamed},
           "the project's actions cannot be listed: " + outlines.error().message});
    }
    std::size_t index = 0;
    for (const Json& outline : **outlines) {
      CompiledFile* const own = open(outline.value("file", ""));
      CompiledAction action{project::share(outline)};
      const auto result = sandbox_.call("compile", Json::array({index++}));
      if (own == nullptr) continue;
      if (result) action.result = *result;
      if (!result) action.error = finding_of(result.error(), *own);
      if (!result)
        action.failure = action.error ? UnknownReason::kEarlierError : UnknownReason::kMissingPackage;
      if (const std::vector<Location>& listed = entries_[own->file->path()];
          own->actions.size() < listed.size())
        action.entry = listed[own->actions.size()];
      result_.action_names.push_back(outline.at("table").back());
      own->actions.push_back(std::move(action));
    }
  }

  void warn_of_missing_packages() {
    const project::JsonPtr last = trace();
    for (const Json& entry : last->value("missing", Json::array())) {
      const std::string stack = entry.back();
      const std::vector<std::string> paths = files_in(stack);
      const auto user = std::ranges::find_if(
          paths, [](const std::string& path) { return !path.starts_with('<') && path != "native)"; });
      const SourceFilePtr file = sources_.read(user == paths.end() ? "package.json" : *user);
      result_.diagnostics.push_back(
          {rules::kMissingPackage,
           {file, line_in(*file, stack).value_or(Span())},
           formatted("the package `{}` is not installed", entry.front().get<std::string>()),
           "run `dataform install`; until then, what it gives is not checked"});
    }
  }

  const Sources& sources_;
  Sandbox sandbox_;
  Compilation result_;
  std::map<std::string, std::vector<Location>>
      entries_;  ///< Those of actions.yaml, by the file that has the action.
};

Fingerprint finding_fingerprint(const Diagnostic& finding) {
  Fingerprint all = combine(fingerprint_of(finding.message),
                            combine(finding.location.span.begin, finding.location.span.end));
  for (const Diagnostic::Related& related : finding.related)
    all = combine(all, combine(fingerprint_of(related.location.file->text()), related.location.span.begin));
  return all;
}

Fingerprint action_fingerprint(const CompiledAction& action, const Compilation& all) {
  Fingerprint own = combine(project::json_fingerprint(*action.outline),
                            action.error ? finding_fingerprint(*action.error) : 0);
  if (action.entry.file) own = combine(own, fingerprint_of(action.entry.file->text()));
  if (!action.result) return own;
  // What is said of a name that means no action depends on all the others.
  for (const std::string& name :
       action.result->at("faults").empty() ? std::vector<std::string>() : all.action_names)
    own = combine(own, fingerprint_of(name));
  return combine(combine(own, project::json_fingerprint(*action.result)), all.may_lack_actions ? 1 : 0);
}

}  // namespace

std::optional<Span> line_in(const SourceFile& file, std::string_view stack) {
  std::size_t at = stack.find("(" + file.path() + ":");
  if (at == std::string_view::npos) at = stack.find(" " + file.path() + ":");
  std::uint32_t line = 0;
  if (at != std::string_view::npos)
    std::from_chars(stack.data() + at + file.path().size() + 2, stack.data() + stack.size(), line);
  if (line == 0) return std::nullopt;
  const Span whole = file.line_span(std::min(line, file.line_count()));
  const std::string_view text = trim(whole.in(file.text()));
  return text.empty() ? whole
                      : span_at(static_cast<std::size_t>(text.data() - file.text().data()), text.size());
}

std::optional<Span> call_at(const CompiledFile& compiled, int position) {
  if (!compiled.sqlx || position < 0) return std::nullopt;
  for (const Sqlx::Part& part : compiled.sqlx->parts) {
    if (part.kind == Sqlx::Part::Kind::kCall && position-- == 0) return part.span;
  }
  return std::nullopt;
}

Compilation compile_project(const Sources& sources) {
  Compilation all = Compiler(sources).compile();
  for (auto& [path, compiled] : all.files) {
    for (const Diagnostic& finding : compiled.diagnostics)
      compiled.fingerprint = combine(compiled.fingerprint, finding_fingerprint(finding));
    for (const CompiledAction& action : compiled.actions)
      compiled.fingerprint = combine(compiled.fingerprint, action_fingerprint(action, all));
  }
  return all;
}

}  // namespace headwater::dataform
