#include "frontends/dbt/editor/templates.h"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <ranges>

#include "base/text.h"
#include "frontends/dbt/config.h"
#include "frontends/dbt/config_places.h"
#include "frontends/dbt/consumers/semantic_nodes.h"
#include "frontends/dbt/consumers/unit_test.h"
#include "frontends/dbt/hooks.h"
#include "project/scan.h"

namespace headwater::dbt {
namespace {

using namespace ide;

void for_each_test(const Node& node, const std::function<void(const GenericTest&)>& visit) {
  std::ranges::for_each(node.tests, visit);
  for (const DocumentedColumn& column : node.columns) std::ranges::for_each(column.tests, visit);
}

/// The node whose columns an argument of the test may name, or null.
const Node* subject_of(const Templates& templates, const Node& tested, const GenericTest& test,
                       std::string_view key) {
  if (key == "to" || key == "values" || key == "value_set" || key == "compare_model") return nullptr;
  if (key != "field") return &tested;
  const auto to = std::ranges::find(test.argument_locations, "to", &std::pair<std::string, Location>::first);
  if (to == test.argument_locations.end()) return &tested;
  const Location target = without_quotes(to->second);
  return templates.referenced_node(target.file, jinja::scan_call(target.file->text(), target.span));
}

/// The strings that may name the node's columns: in its config, its constraints and the filters of its tests.
std::vector<Location> texts_about_columns(Analysis& analysis, const Node& node) {
  const SourceFilePtr newest = node.sql.file ? analysis.file(node.path) : nullptr;
  const Location sql = newest && !is_yaml_path(node.path) ? template_in(newest, node) : Location();
  std::vector<Location> texts;
  for (const std::string_view key : column_config_keys())
    std::ranges::move(own_places_of_setting(node, sql, key), std::back_inserter(texts));
  const auto add_constraint = [&](const Constraint& constraint) {
    for (const Span span : constraint.column_texts) texts.push_back({constraint.location.file, span});
  };
  std::ranges::for_each(node.constraints, add_constraint);
  for (const DocumentedColumn& column : node.columns)
    std::ranges::for_each(column.constraints, add_constraint);
  for_each_test(node, [&](const GenericTest& test) { texts.push_back({test.location.file, test.where}); });
  return texts;
}

/// A hook that reads another table too may mean that one's column.
bool is_only_about_this(std::string_view hook) {
  const auto names_other_table = [&](Span keyword) {
    const std::string_view rest = trim(hook.substr(keyword.end));
    return !rest.starts_with("{{") || !trim(rest.substr(2)).starts_with("this");
  };
  return !find_word(hook, "this").empty() && find_word(hook, "ref").empty() &&
         find_word(hook, "source").empty() &&
         std::ranges::none_of(find_word(hook, "from"), names_other_table) && find_word(hook, "join").empty();
}

void add_hook_mentions(ide::Analysis& analysis, const Node& node, Name column, std::vector<Location>& found) {
  const SourceFilePtr newest = node.sql.file ? analysis.file(node.path) : nullptr;
  const Location sql = newest && !is_yaml_path(node.path) ? template_in(newest, node) : Location();
  for (const Moment moment : {Moment::kBefore, Moment::kAfter}) {
    for (const Location& hook : own_places_of_setting(node, sql, hook_key(moment))) {
      if (!is_only_about_this(hook.text())) continue;
      for (const Span word : find_word(hook.file->text(), hook.span, column.text())) {
        // In quotes it is the argument of a macro, or else a value of the SQL.
        const std::string_view before = Span{hook.span.begin, word.begin}.in(hook.file->text());
        const bool is_in_tag = before.contains("{{") && !before.substr(before.rfind("{{")).contains("}}");
        const bool is_quoted = before.ends_with('\'') || before.ends_with('"');
        if (is_in_tag ? is_quoted : std::ranges::count(before, '\'') % 2 == 0)
          found.push_back({hook.file, word});
      }
    }
  }
}

void add_fixture_mentions(const Fixture& fixture, Name column, std::vector<Location>& found) {
  for (const std::vector<Fixture::Column>* const cells : {&fixture.columns, &fixture.repeats}) {
    for (const auto& [name, place] : *cells) {
      if (name.lower() == column.lower() && !place.span.empty()) found.push_back(place);
    }
  }
  const Location& sql = fixture.written_sql;
  for (const Span word :
       sql.file ? find_word(sql.file->text(), sql.span, column.text()) : std::vector<Span>()) {
    if (sql.file->text()[std::max(word.begin, 1U) - 1] != '\'') found.push_back({sql.file, word});
  }
}

void add_unit_test_mentions(const Manifest& manifest, const ManifestNode& owner, Name column,
                            std::vector<Location>& found) {
  for (const ManifestNode& entry : manifest.nodes()) {
    const auto* const test =
        entry.node->kind == NodeKind::kUnitTest ? consumer_of<UnitTest>(*entry.node) : nullptr;
    if (test == nullptr) continue;
    const bool is_subject = manifest.resolve(entry.node->references.front(), entry.node->package) == &owner;
    if (is_subject) add_fixture_mentions(test->expected, column, found);
    for (const Fixture& given : test->given) {
      if (given.is_this ? is_subject
                        : given.input && manifest.resolve(*given.input, entry.node->package) == &owner)
        add_fixture_mentions(given, column, found);
    }
  }
}

/// The entities, dimensions and measures that have no `expr`, and so read the column that they are named
/// after.
void add_element_mentions(const Manifest& manifest, const ManifestNode& owner, Name column,
                          std::vector<Location>& found) {
  for (const ManifestNode& entry : manifest.nodes()) {
    const Node& node = *entry.node;
    const auto* const model =
        node.kind == NodeKind::kSemanticModel ? consumer_of<SemanticModel>(node) : nullptr;
    if (model == nullptr || node.references.empty() ||
        manifest.resolve(node.references.front(), node.package) != &owner)
      continue;
    for (const SemanticModel::Element& element : model->elements) {
      if (element.expression.place.span == element.name.place.span &&
          equals_ignoring_case(element.name.text, column.text()))
        found.push_back(element.name.place);
    }
  }
}

/// The test's macro, or a column that one of its arguments names.
std::optional<Symbol> test_symbol_at(const Templates& templates, const Node& node, const GenericTest& test,
                                     const Cursor& cursor) {
  const Span word = word_at(cursor.file->text(), cursor.offset);
  for (const auto& [key, location] : test.argument_locations) {
    if (word.empty() || !touches(location.span, cursor.offset)) continue;
    if (const Node* const subject = subject_of(templates, node, test, key))
      return Symbol{{cursor.file, word},
                    lineage::ColumnName{subject->id, Name(word.in(cursor.file->text()))}};
  }
  const jinja::Macro* const macro =
      touches(test.location.span, cursor.offset) ? templates.test_macro(test.name) : nullptr;
  if (macro == nullptr) return std::nullopt;
  return Symbol{{cursor.file, test.location.span}, MacroSymbol{macro}};
}

/// The model of a unit test, or a column in one of its fixtures.
std::optional<Symbol> unit_test_symbol_at(const Manifest& manifest, Analysis& analysis,
                                          const Cursor& cursor) {
  const auto is_here = [&](const Location& place) {
    return place.file && place.file->path() == cursor.file->path() && touches(place.span, cursor.offset);
  };
  const auto column_in = [&](const Fixture& fixture, const ManifestNode* owner) -> std::optional<Symbol> {
    for (const auto& [name, place] :
         std::views::join(std::array{std::span(fixture.columns), std::span(fixture.repeats)})) {
      if (owner != nullptr && is_here(place))
        return Symbol{{cursor.file, place.span}, lineage::ColumnName{owner->id(), name}};
    }
    return std::nullopt;
  };
  for (const NodePosition position : analysis.project().nodes_in(cursor.file->path())) {
    const Node& node = *analysis.project().nodes[position];
    const auto* const test = consumer_of<UnitTest>(node);
    const ManifestNode* const subject =
        test == nullptr ? nullptr : manifest.resolve(node.references.front(), node.package);
    if (subject == nullptr) continue;
    if (const Location& model = node.references.front().location; is_here(model))
      return relation_symbol(analysis, {cursor.file, model.span}, subject->id());
    std::optional<Symbol> symbol = column_in(test->expected, subject);
    for (const Fixture& given : test->given) {
      if (!symbol)
        symbol = column_in(given, given.input ? manifest.resolve(*given.input, node.package) : subject);
    }
    if (symbol) return symbol;
  }
  return std::nullopt;
}

}  // namespace

/// Its entry in YAML, its tests, constraints, config and hooks, the fixtures of unit tests, and other nodes'
/// `relationships` tests.
std::vector<Location> Templates::mentions_of(Analysis& analysis, const lineage::ColumnName& stored) const {
  const ManifestNode* const entry = manifest_.find(stored.relation);
  if (entry == nullptr) return {};
  const Node& node = *entry->node;
  const Name column = stored.column;
  std::vector<Location> found;
  for (const Location& text : texts_about_columns(analysis, node)) {
    for (const Span word : find_word(text.file->text(), text.span, column.text()))
      found.push_back({text.file, word});
  }
  add_hook_mentions(analysis, node, column, found);
  add_unit_test_mentions(manifest_, *entry, column, found);
  add_element_mentions(manifest_, *entry, column, found);
  for (const DocumentedColumn& documented : node.columns) {
    if (documented.name.lower() == column.lower())
      found.push_back(without_quotes({node.properties.file, documented.name_span}));
  }
  for (const NodePtr& tested : analysis.project().nodes) {
    for_each_test(*tested, [&](const GenericTest& test) {
      for (const auto& [key, location] : test.argument_locations) {
        if (tested.get() != &node && key != "field") continue;
        const std::vector<Span> words = find_word(location.file->text(), location.span, column.text());
        if (words.empty() || subject_of(*this, *tested, test, key) != &node) continue;
        for (const Span word : words) found.push_back({location.file, word});
      }
    });
  }
  return found;
}

std::optional<Symbol> Templates::property_at(Analysis& analysis, const Cursor& cursor) const {
  std::optional<Symbol> target;
  for (const Node& node : analysis.project().nodes_described_in(cursor.file->path())) {
    if (touches(node.properties.span, cursor.offset))
      return relation_symbol(analysis, {cursor.file, without_quotes(node.properties).span}, node.id);
    for (const DocumentedColumn& column : node.columns) {
      if (touches(column.name_span, cursor.offset))
        return Symbol{{cursor.file, without_quotes({node.properties.file, column.name_span}).span},
                      lineage::ColumnName{node.id, column.name}};
    }
    for_each_test(node, [&](const GenericTest& test) {
      if (!target) target = test_symbol_at(*this, node, test, cursor);
    });
  }
  return target ? target : unit_test_symbol_at(manifest_, analysis, cursor);
}

}  // namespace headwater::dbt
