// What is particular to dbt when something is renamed.

#include <algorithm>

#include "base/format.h"
#include "frontends/dbt/config_places.h"
#include "frontends/dbt/consumers/semantic_nodes.h"
#include "frontends/dbt/editor/templates.h"
#include "frontends/dbt/render/macros.h"

namespace headwater::dbt {
namespace {

using namespace ide;

/// Whether the place is the name of a measure, a dimension or an entity that has no `expr`.
bool names_element(const project::Project& project, const Location& place) {
  for (const NodePosition position : project.nodes_in(place.file->path())) {
    const auto* const model = consumer_of<SemanticModel>(*project.nodes[position]);
    const auto is_there = [&](const SemanticModel::Element& element) {
      return element.name.place.span == place.span && element.expression.place.span == place.span;
    };
    if (model != nullptr && std::ranges::any_of(model->elements, is_there)) return true;
  }
  return false;
}

/// The model of each unit test, and its key in `dbt_project.yml`.
std::vector<Location> mentions_of_model(const Manifest& manifest, const Node& node) {
  std::vector<Location> found;
  for (const ManifestNode& entry : manifest.nodes()) {
    if (entry.node->kind != NodeKind::kUnitTest) continue;
    const Reference& subject = entry.node->references.front();
    if (manifest.resolve(subject, entry.node->package) == manifest.find(node.id))
      found.push_back(subject.location);
  }
  const YamlDocument& project_file = *manifest.library().project().project_files.front();
  const YamlNode& section = project_file.root[config_section(project_file.root, node.kind)];
  const YamlNode* level = &section;
  for (const std::string& part : std::span(node.fqn).first(node.fqn.size() - 1)) level = &(*level)[part];
  for (const YamlEntry& entry : level->entries()) {
    if (entry.key.text() == node.name.text()) found.push_back({project_file.file, entry.key.span()});
  }
  return found;
}

/// The macros that it dispatches to, and its calls within strings, as in a hook.
void add_indirect_calls(const SourceFilePtr& file, Name package, std::string_view name,
                        std::vector<Location>& found) {
  const std::string_view text = file->text();
  const jinja::ScannedTemplate scanned = jinja::scan(text);
  for (const CallSite& call : scanned.calls) {
    if (call.name.ends_with(formatted("__{}", name)))
      found.push_back({file, span_at(call.name_span.end - name.size(), name.size())});
    const CallSite::Argument& first = call.arguments.front();
    if (call.name == "dispatch" && first.is_string && first.value.in(text) == name)
      found.push_back({file, first.value});
  }
  for (const Lexeme& token : scanned.lexemes) {
    if (token.kind != Lexeme::Kind::kString || !token.text.contains("{{")) continue;
    for (const CallSite& call : jinja::scan(text, token.content).calls) {
      if (call.name == name && (call.qualifier.empty() || package == call.qualifier))
        found.push_back({file, call.name_span});
    }
  }
}

/// Its entry in YAML, and its indirect calls.
std::vector<Location> mentions_of_macro(const Project& project, Analysis& analysis, std::string_view name) {
  std::vector<Location> found;
  for (const Entries::Entry& entry : project.entries.macros) {
    if (entry.name == name && entry.package == project.root().name)
      found.push_back(without_quotes(entry.location));
  }
  for (const SourceFilePtr& file : analysis.template_files()) {
    if (file->text().contains(name) && project.installed_package_of(file->path()) == nullptr)
      add_indirect_calls(file, project.root().name, name, found);
  }
  return found;
}

/// Where callers give the parameter by its name, and its entry in the macro's YAML.
std::vector<Location> mentions_of_parameter(const Templates& templates, Analysis& analysis,
                                            const Symbol& symbol) {
  const auto& parameter = *symbol.as<TemplateVariable>();
  const std::string_view macro = parameter.macro.in(symbol.location.file->text());
  std::vector<Location> found;
  for (const SourceFilePtr& file : macro.empty() ? std::vector<SourceFilePtr>() : analysis.template_files()) {
    for (const CallSite& call :
         file->text().contains(macro) ? templates.calls_in(*file) : std::vector<CallSite>()) {
      const jinja::Macro* const called = call.name == macro ? templates.called_macro(*file, call) : nullptr;
      if (called == nullptr || called->block().whole.file->path() != symbol.location.file->path()) continue;
      for (const CallSite::Argument& argument : call.arguments) {
        if (argument.keyword == parameter.name)
          found.push_back({file, span_at(argument.span.begin, parameter.name.size())});
      }
    }
  }
  return found;
}

/// Its keys in every scope of `vars`.
std::vector<Location> mentions_of_variable(const YamlDocument& project_file, std::string_view name) {
  std::vector<Location> found;
  const auto add_key_in = [&](const YamlNode& scope) {
    for (const YamlEntry& entry : scope.entries()) {
      if (entry.key.text() == name) found.push_back({project_file.file, entry.key.span()});
    }
  };
  add_key_in(project_file.root["vars"]);
  add_key_in(project_file.root["vars"][project_file.root["name"].text()]);
  return found;
}

}  // namespace

TextEdit Templates::edit_of_mention(Analysis& analysis, const Location& place,
                                    std::string_view new_name) const {
  if (!is_yaml_path(place.file->path()) || !names_element(analysis.project(), place))
    return {place, std::string(new_name)};
  // Metrics and their users know it by this name, so it keeps that and reads the new one.
  const std::string_view text = place.file->text();
  const Span line = place.file->line_span(place.start().line);
  const std::string_view before = Span{line.begin, place.span.begin}.in(text);
  const std::uint32_t end = place.span.end + (before.ends_with('"') || before.ends_with('\'') ? 1 : 0);
  const std::string_view after = trim(Span{end, line.end}.in(text));
  if (after.starts_with(',') || after.starts_with('}'))
    return {{place.file, {end, end}}, formatted(", expr: {}", new_name)};
  return {{place.file, {line.end, line.end}},
          formatted("\n{:{}}expr: {}", "", before.find_first_not_of(" -"), new_name)};
}

std::vector<Location> Templates::other_mentions(Analysis& analysis, const Symbol& symbol) const {
  const Project& project = manifest_.library().project();
  if (const auto* const model = symbol.as<RelationSymbol>())
    return mentions_of_model(manifest_, *node(model->relation->id));
  if (symbol.as<MacroSymbol>() != nullptr) return mentions_of_macro(project, analysis, name_of(symbol));
  if (symbol.as<TemplateVariable>() != nullptr) return mentions_of_parameter(*this, analysis, symbol);
  return mentions_of_variable(*project.project_files.front(), name_of(symbol));
}

std::string Templates::why_not_renamed(const Symbol& symbol, std::string_view new_name) const {
  const Project& project = manifest_.library().project();
  const Macros& macros = manifest_.library().macros();
  const std::string_view name = name_of(symbol);
  if (symbol.as<VariableSymbol>() != nullptr) {
    if (find_member(*project.root().vars, new_name) != nullptr)
      return formatted("there already is a variable `{}`", new_name);
    const bool is_own = !mentions_of_variable(*project.project_files.front(), name).empty() &&
                        find_member(*project.flag_vars, name) == nullptr;
    return is_own ? "" : formatted("`{}` gets its value from outside `{}`", name, kDbtProjectFile);
  }
  const auto* const called = symbol.as<MacroSymbol>();
  if (called == nullptr) return "";
  if (called->macro->package() != project.root().name)
    return formatted("`{}` is not this project's macro", name);
  if (called->macro->block().kind != jinja::BlockKind::kMacro || name.starts_with("test_") ||
      name.contains("__") ||
      macros.find_in(builtin_package(), Name(name)).kind != Macros::Meaning::Kind::kNothing)
    return formatted("dbt itself finds `{}` by its name", name);
  const bool is_taken =
      macros.find_global(project.root().name, Name(new_name)).kind != Macros::Meaning::Kind::kNothing;
  return is_taken ? formatted("there already is a macro `{}`", new_name) : "";
}

}  // namespace headwater::dbt
