#include "frontends/dbt/consumers/data_test.h"

#include <algorithm>
#include <array>
#include <functional>
#include <nlohmann/json.hpp>
#include <ranges>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/words.h"
#include "frontends/dbt/consumers/yaml_map.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/context.h"
#include "frontends/dbt/render/macros.h"
#include "frontends/dbt/render/reads.h"
#include "frontends/dbt/render/render.h"
#include "frontends/dbt/rules/model.h"
#include "jinja/json.h"
#include "jinja/renderer.h"
#include "jinja/template.h"
#include "lint/registry.h"

namespace headwater::dbt {
namespace {

using engine::Finding;
using jinja::Value;

constexpr std::string_view kMacroPrefix = "test_";

/// dbt takes such an argument for a call, though it has no braces.
bool is_bare_call(std::string_view text) {
  constexpr auto kFunctions = std::to_array<std::string_view>({"env_var", "ref", "var", "source", "doc"});
  text = trim(text);
  const std::size_t bracket = text.find('(');
  return text.ends_with(')') && bracket + 2 < text.size() && !text.substr(bracket).contains('\n') &&
         std::ranges::contains(kFunctions, trim(text.substr(0, bracket)));
}

Value render_text(const std::string& text, jinja::Renderer& renderer) {
  const bool is_call = is_bare_call(text);
  if (!is_call && !jinja::has_template_syntax(text)) return text;
  std::expected<Value, jinja::Error> value =
      renderer.evaluate(jinja::Template::from_text(is_call ? "{{ " + text + " }}" : text));
  if (value) return std::move(*value);
  if (value.error().unknown) return Value::unknown(*value.error().unknown);
  jinja::fail("in an argument of the test: " + value.error().message, value.error().help);
}

Value render_argument(const Json& json, jinja::Renderer& renderer) {
  if (json.is_string()) return render_text(json.get_ref<const std::string&>(), renderer);
  if (json.is_array()) {
    std::vector<Value> items;
    for (const Json& item : json) items.push_back(render_argument(item, renderer));
    return Value::list(std::move(items));
  }
  if (!json.is_object()) return jinja::from_json(json);
  jinja::Dict members;
  for (const auto& [key, member] : json.items()) members.set(key, render_argument(member, renderer));
  return Value::dict(std::move(members));
}

/// For a test that no macro defines. `scope` is the package that it was looked for in, or empty.
std::string help_for_unknown(const Library& library, Name user, Name scope, std::string_view name) {
  const Macros& macros = library.macros();
  SpellingSuggester suggester(name);
  const auto offer_tests_of = [&](Name package) {
    const Macros::Table* const table = macros.table_of(package);
    if (table == nullptr) return;
    for (const Name macro : std::views::keys(*table)) {
      if (macro.text().starts_with(kMacroPrefix)) suggester.offer(macro.text().substr(kMacroPrefix.size()));
    }
  };
  for (const Package& package : library.project().packages) {
    if (macros.find_in(package.name, Name(formatted("{}{}", kMacroPrefix, name))).macro != nullptr)
      return formatted("its full name is `{}.{}`", package.name.text(), name);
  }
  if (!scope.empty() && macros.table_of(scope) == nullptr)
    return formatted("no package of the project is called `{}`; see packages.yml", scope.text());
  for (const Name package : {user, library.project().root().name, builtin_package()})
    offer_tests_of(scope.empty() ? package : scope);
  return suggester.help();
}

/// A package such as elementary replaces the materialization, and may then do without a query.
bool is_run_as_query(const Linked& self) {
  return std::ranges::none_of(self.project().packages, [&](const Package& package) {
    return std::ranges::any_of(self.manifest.library().adapter().prefixes, [&](const std::string& adapter) {
      const Name macro("materialization_test_" + adapter);
      self.view.reader().read(key_of(ReadKind::kMacro, package.name, macro));
      return self.manifest.library().macros().find_in(package.name, macro).macro != nullptr;
    });
  });
}

bool is_lint(const Finding& finding) {
  const lint::RuleInfo* const rule = lint::find_rule(finding.diagnostic.rule.name);
  return rule != nullptr && rule->check.has_value();
}

/// `stale-yaml-column` reports the same place, so the two become one finding.
void restate_as_stale(const NamedColumn& named, const Node& owner, std::span<Finding> findings) {
  for (Finding& finding : findings) {
    Diagnostic& error = finding.diagnostic;
    if (error.rule != rules::kUnknownColumn || !named.place.span.contains(error.location.span)) continue;
    error.rule.name = "stale-yaml-column";
    error.location = named.place;
    error.message = formatted("`{}` has no column `{}`{}", owner.name.text(), named.written, named.role);
  }
}

}  // namespace

DataTest::DataTest(const TestUse& use, const Reference& subject, Json arguments)
    : test_(use.test), texts_(use.test.argument_texts) {
  if (use.column != nullptr) {
    column_ = DocumentedColumn{.name = use.column->name, .name_span = use.column->name_span};
    texts_.push_back(use.column->name_span);
  }
  texts_.push_back(test_.where);

  Json details = {{"column_name", column_ ? arguments.at("column_name") : Json()},
                  {"file_key_name",
                   subject.is_source() ? "sources." + subject.scope.str() : "models." + subject.name.str()}};
  Json& metadata = details["test_metadata"];
  metadata["name"] = name();
  metadata["kwargs"] = std::move(arguments);
  metadata["namespace"] = package().empty() ? Json() : Json(package());
  details_ = share(std::move(details));
}

const Json& DataTest::metadata() const { return details_->at("test_metadata"); }
const Json& DataTest::arguments() const { return metadata().at("kwargs"); }

std::string_view DataTest::package() const {
  const std::size_t dot = test_.name.find('.');
  return std::string_view(test_.name).substr(0, dot == std::string::npos ? 0 : dot);
}

std::string_view DataTest::name() const {
  const std::string_view rest = std::string_view(test_.name).substr(test_.name.find('.') + 1);
  return rest.substr(0, word_at(rest, 0).end);
}

void DataTest::relocate(const Node& node, Location& place, std::string_view word) const {
  if (place.file != node.sql.file && is_in_user_file(place)) return;
  place = test_.location;
  const auto holds_word = [&](Span text) { return !find_word(place.file->text(), text, word).empty(); };
  const auto text = word.empty() ? texts_.end() : std::ranges::find_if(texts_, holds_word);
  if (text != texts_.end()) place.span = *text;
}

void DataTest::relocate(const Node& node, Diagnostic& diagnostic) const {
  relocate(node, diagnostic.location);
  std::erase_if(diagnostic.related,
                [&](const Diagnostic::Related& related) { return related.location.file == node.sql.file; });
}

void DataTest::settle(const Node& node, Discovery& discovery) const {
  if (discovery.error) relocate(node, *discovery.error);
  for (Dependency& dependency : discovery.dependencies)
    relocate(node, dependency.location, dependency.name.text());
  for (UnsetVariable& unset : discovery.unset_variables) relocate(node, unset.location, unset.name.text());
}

/// The renderer would refuse these too, but in the words of a macro that the user has not called.
std::optional<Diagnostic> DataTest::find_bad_call(const Linked& self) const {
  const Library& library = self.manifest.library();
  const Name scope(package());
  const Name user = self.node().package;
  const Name called(formatted("{}{}", kMacroPrefix, name()));
  engine::Reader& reader = self.view.reader();
  reader.read(key_of(ReadKind::kSettings));
  reader.read(scope.empty() ? key_of(ReadKind::kGlobal, user, called)
                            : key_of(ReadKind::kMacro, scope, called));
  const Macros::Meaning meaning =
      scope.empty() ? library.macros().find_global(user, called) : library.macros().find_in(scope, called);
  Diagnostic error{.rule = kInvalidTest, .location = test_.location};

  if (meaning.kind == Macros::Meaning::Kind::kNothing) {
    reader.read(key_of(ReadKind::kMacroNames));
    if (!scope.empty() && self.project().find_package(scope) == nullptr &&
        !self.project().missing_packages.empty())
      return std::nullopt;
    error.message = formatted("there is no generic test `{}`", test_.name);
    error.help = help_for_unknown(library, user, scope, name());
    return error;
  }
  if (meaning.macro == nullptr || meaning.macro->block().body.text().contains("kwargs")) return std::nullopt;

  const std::vector<Name> parameters = meaning.macro->parameters();
  for (const auto& [key, value] : arguments().items()) {
    if (meaning.macro->error() != nullptr || std::ranges::contains(parameters, Name(key))) continue;
    SpellingSuggester suggester(key);
    for (const Name parameter : parameters) suggester.offer(parameter.text());
    error.message = formatted("the test `{}` takes no argument `{}`", test_.name, key);
    error.help = key == "column_name" && column_ ? "list it under the model, and not under a column"
                                                 : suggester.help();
    return error;
  }
  if (meaning.macro->package() != builtin_package()) return std::nullopt;
  for (const Name parameter : parameters) {
    if (parameter == "quote" || arguments().contains(parameter.text())) continue;
    error.message = formatted("the test `{}` needs the argument `{}`", test_.name, parameter.text());
    return error;
  }
  return std::nullopt;
}

std::optional<engine::Variant> DataTest::expand(const Linked& self, std::size_t variant,
                                                std::int64_t now) const {
  if (variant > 0) return std::nullopt;
  const Node& node = self.node();
  if (std::optional<Diagnostic> error = find_bad_call(self)) {
    return engine::Variant{.rendering = std::make_shared<const Rendered>(),
                           .stop = {{UnknownReason::kEarlierError}},
                           .diagnostics = {std::move(*error)}};
  }
  engine::Variant made = render(self.manifest, self.entry, nullptr, now, self.view);
  const auto rendered = std::make_shared<Rendered>(static_cast<const Rendered&>(*made.rendering));
  rendered->map = map_to_yaml(rendered->text, span_at(0, rendered->text.size()), {test_.location, texts_},
                              made.rendering->map);
  made.rendering = rendered;
  if (!made.stop && trim(rendered->text).empty() && is_run_as_query(self)) {
    made.diagnostics.push_back(
        {kInvalidTest, test_.location, formatted("the test `{}` gives no query", test_.name)});
    made.stop = {UnknownReason::kEarlierError, test_.location};
  }
  if (made.stop) relocate(node, made.stop->location);
  for (Diagnostic& diagnostic : made.diagnostics) relocate(node, diagnostic);
  for (UnsetVariable& unset : made.unset_variables) relocate(node, unset.location, unset.name.text());
  return made;
}

std::vector<lineage::ColumnName> DataTest::named_columns(const Linked& self) const {
  const std::optional<Reference> target = target_of(test_);
  return tested_columns(use(), *self.subject()->node, target ? self.resolve(*target) : nullptr);
}

void DataTest::restate(const Linked& self, std::vector<Finding>& findings) const {
  // The rules about SQL are for models, and would repeat themselves at each use of a test.
  std::erase_if(findings, is_lint);
  if (findings.empty()) return;
  // What another branch of the test's macro shows is still at the call that we made up.
  for (Finding& finding : findings) {
    if (finding.diagnostic.location.file == self.node().sql.file) relocate(self.node(), finding.diagnostic);
  }
  const std::optional<Reference> target = target_of(test_);
  for (const NamedColumn& named : columns_named_by(use())) {
    const ManifestNode* owner = self.subject();
    if (named.is_of_target) owner = target ? self.resolve(*target) : nullptr;
    const semantic::SchemaPtr schema = owner == nullptr ? nullptr : self.schema_of(*owner);
    const Name column = column_named(named.written);
    if (schema && !column.empty() && lacks_column(*schema, column))
      restate_as_stale(named, *owner->node, findings);
  }
  // An argument is printed into the midst of a query, so its repair is likely to be wrong.
  const auto is_syntax_error = [](const Finding& finding) {
    return finding.diagnostic.rule == rules::kSyntaxError;
  };
  if (std::ranges::any_of(findings, is_syntax_error)) std::erase_if(findings, std::not_fn(is_syntax_error));
  // dbt warns of a test whose `ref` leads nowhere, and does not run it.
  const auto is_dead_ref = [](const Finding& finding) {
    return finding.diagnostic.rule == rules::kUnknownRef && !finding.diagnostic.is_error();
  };
  if (std::ranges::any_of(findings, is_dead_ref)) std::erase_if(findings, std::not_fn(is_dead_ref));
}

Value test_arguments(const jinja::Call& call) {
  const DataTest* const test = consumer_of<DataTest>(Context::of(call).view.node);
  if (test == nullptr) jinja::fail("only a generic test has arguments");
  jinja::Dict rendered;
  for (const auto& [key, value] : test->arguments().items())
    rendered.set(key, key == "column_name" ? jinja::from_json(value) : render_argument(value, call.renderer));
  return Value::dict(std::move(rendered));
}

std::vector<lineage::ColumnName> tested_columns(const TestUse& use, const Node& tested,
                                                const ManifestNode* target) {
  std::vector<lineage::ColumnName> columns;
  for (const NamedColumn& named : columns_named_by(use)) {
    const Name column = column_named(named.written);
    if (column.empty() || (named.is_of_target && target == nullptr)) continue;
    const bool is_bare = column.text().size() == named.written.size();
    columns.push_back(
        {named.is_of_target ? target->id() : tested.id, is_bare ? Name(named.written) : column});
  }
  return columns;
}

}  // namespace headwater::dbt
