#include "frontends/dbt/editor/templates.h"

#include <set>

#include "frontends/dbt/render/macros.h"
#include "ide/describe.h"

namespace headwater::dbt {
namespace {

using namespace ide;

/// Of a `ref` or `source` with literal names. Its location is the last name, without quotes.
std::optional<Reference> reference_of(const SourceFilePtr& file, const CallSite& call) {
  if (!call.is("ref") && !call.is("source")) return std::nullopt;
  Reference reference{.kind = call.is("source") ? Reference::Kind::kSource : Reference::Kind::kRef};
  for (const CallSite::Argument& argument : call.arguments) {
    const std::string_view value = argument.value.in(file->text());
    if (argument.keyword == "v" || argument.keyword == "version") {
      reference.version = value;
    } else if (argument.is_string) {
      reference.scope = std::exchange(reference.name, Name(value));
      reference.location = {file, argument.value};
    } else if (!value.empty()) {
      return std::nullopt;
    }
  }
  return reference.name.empty() ? std::nullopt : std::optional(reference);
}

/// Its key under `vars`, or in the scope of a package there.
Location variable_definition(const YamlDocument& project_file, std::string_view name) {
  const std::span<const YamlEntry> vars = project_file.root["vars"].entries();
  std::vector scopes = {vars};
  for (const YamlEntry& entry : vars) scopes.push_back(entry.value.entries());
  for (const YamlEntry& entry : std::views::join(scopes)) {
    if (entry.key.text() == name) return {project_file.file, entry.key.span()};
  }
  return {};
}

/// dbt's own macros lie in no file of the user's.
Location macro_definition(const jinja::Macro& macro) {
  if (macro.package() == builtin_package()) return {};
  return {macro.block().whole.file, macro.block().name_span};
}

}  // namespace

const Node* Templates::node(Name id) const {
  const ManifestNode* const found = manifest_.find(id);
  return found == nullptr ? nullptr : found->node;
}

std::vector<const jinja::Macro*> Templates::macros() const {
  std::vector<const jinja::Macro*> all;
  for (const Package& package : manifest_.library().project().packages) {
    if (const Macros::Table* const table = manifest_.library().macros().table_of(package.name))
      std::ranges::copy(std::views::values(*table), std::back_inserter(all));
  }
  return all;
}

const Package& Templates::package_of(const SourceFile& file) const {
  const Project& project = manifest_.library().project();
  const Package* const installed = project.installed_package_of(file.path());
  return installed == nullptr ? project.root() : *installed;
}

const Node* Templates::referenced_node(const SourceFilePtr& file, const CallSite& call) const {
  const std::optional<Reference> reference = reference_of(file, call);
  const ManifestNode* const found =
      reference ? manifest_.resolve(*reference, package_of(*file).name) : nullptr;
  return found == nullptr ? nullptr : found->node;
}

const jinja::Macro* Templates::called_macro(const SourceFile& file, const CallSite& call) const {
  const Macros& macros = manifest_.library().macros();
  return call.qualifier.empty() ? macros.find_global(package_of(file).name, Name(call.name)).macro
                                : macros.find_in(Name(call.qualifier), Name(call.name)).macro;
}

const jinja::Macro* Templates::test_macro(std::string_view name) const {
  const Macros& macros = manifest_.library().macros();
  const std::size_t dot = name.rfind('.');
  const std::string macro = "test_" + std::string(name.substr(dot + 1));
  if (dot != std::string_view::npos) return macros.find_in(Name(name.substr(0, dot)), Name(macro)).macro;
  const Name root = manifest_.library().project().root().name;
  const jinja::Macro* const own = macros.find_global(root, Name(macro)).macro;
  return own != nullptr ? own : macros.find_global(root, Name("default__" + macro)).macro;
}

std::vector<DocsSymbol> Templates::docs_blocks(Analysis& analysis) const {
  std::set<std::string> paths;
  for (const Package& package : analysis.project().packages) {
    for (const std::string& folder : package.resource_folders) {
      std::ranges::copy_if(analysis.files()->list_files(folder), std::inserter(paths, paths.end()),
                           [](const std::string& path) { return path.ends_with(".md"); });
    }
  }
  std::vector<DocsSymbol> blocks;
  for (const std::string& path : paths) {
    const SourceFilePtr file = analysis.file(path);
    for (const jinja::Block& block : file ? jinja::split_blocks(file).blocks : std::vector<jinja::Block>()) {
      if (block.kind == jinja::BlockKind::kDocs) blocks.push_back({{file, block.name_span}, block.body});
    }
  }
  return blocks;
}

std::optional<Symbol> Templates::find_symbol(std::string_view name, bool wants_variable) const {
  const Package& root = manifest_.library().project().root();
  if (const jinja::Macro* const macro = manifest_.library().macros().find_in(root.name, Name(name)).macro;
      macro != nullptr && !wants_variable)
    return Symbol{macro_definition(*macro), MacroSymbol{macro}};
  const Location variable = variable_definition(*manifest_.library().project().project_files.front(), name);
  return variable.file ? std::optional(Symbol{variable, VariableSymbol{variable.text()}}) : std::nullopt;
}

/// In YAML, a `ref` or a `source` may also stand without braces.
std::vector<CallSite> Templates::calls_in(const SourceFile& file) const {
  jinja::ScannedTemplate scanned = jinja::scan(file.text());
  std::vector<CallSite> calls = std::move(scanned.calls);
  if (!is_yaml_path(file.path())) return calls;
  for (const std::string_view name : {"ref", "source"}) {
    for (const Span word : find_word(file.text(), name)) {
      if (!file.text().substr(word.end).starts_with('(') || scanned.tag_at(word.begin) != nullptr) continue;
      calls.push_back(
          jinja::scan_call(file.text(), word.to(file.line_span(file.position_of(word.begin).line))));
    }
  }
  std::ranges::sort(calls, {}, &CallSite::name_span);
  return calls;
}

std::optional<Symbol> Templates::meaning_of(Analysis& analysis, const SourceFilePtr& file,
                                            const CallSite& call) const {
  if (const Node* const referenced = referenced_node(file, call))
    return relation_symbol(analysis, reference_of(file, call)->location, referenced->id);
  if (const CallSite::Argument& first = call.arguments.front(); call.is("var") && first.is_string)
    return Symbol{{file, first.value}, VariableSymbol{first.value.in(file->text())}};
  if (const CallSite::Argument& last = call.arguments.back(); call.is("doc") && last.is_string) {
    for (const DocsSymbol& block : analysis.docs_blocks()) {
      if (block.name.text() == last.value.in(file->text())) return Symbol{{file, last.value}, block};
    }
  }
  if (const jinja::Macro* const macro = called_macro(*file, call))
    return Symbol{{file, call.name_span}, MacroSymbol{macro}};
  return std::nullopt;
}

Location Templates::definition_of(const Symbol& symbol) const {
  if (const auto* const macro = symbol.as<MacroSymbol>()) return macro_definition(*macro->macro);
  return variable_definition(*manifest_.library().project().project_files.front(),
                             symbol.as<VariableSymbol>()->name);
}

const Json* Templates::value_of(const VariableSymbol& variable, const SourceFile& file) const {
  return find_member(*package_of(file).vars, variable.name);
}

std::vector<std::string> Templates::signatures_of(const SourceFile& file, const CallSite& call) const {
  if (const jinja::Macro* const macro = called_macro(file, call)) return {describe_macro(*macro)};
  if (call.is("ref")) return {"ref(model)", "ref(package, model)"};
  if (call.is("source")) return {"source(source, table)"};
  if (call.is("var") || call.is("env_var")) return {std::string(call.name) + "(name, default)"};
  return {};
}

}  // namespace headwater::dbt
