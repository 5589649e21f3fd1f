#include "frontends/dbt/consumers/unit_test.h"

#include <algorithm>
#include <map>

#include "base/format.h"
#include "base/text.h"
#include "base/words.h"
#include "engine/bind_variant.h"
#include "frontends/dbt/consumers/yaml_map.h"
#include "frontends/dbt/render/macros.h"
#include "frontends/dbt/render/reads.h"
#include "frontends/dbt/render/render.h"
#include "jinja/scan.h"
#include "jinja/template.h"

namespace headwater::dbt {
namespace {

using engine::BoundVariant;
using engine::Finding;
using Format = Fixture::Format;

/// The columns of the SQL fixtures, by the id of the node that each stands in for.
using StandIns = std::map<Name, semantic::SchemaPtr>;

class FixtureEnvironment final : public semantic::Environment {
 public:
  /// `text` is null for SQL that no template printed.
  FixtureEnvironment(const Linked& test, const Rendered* text, const StandIns& stand_ins)
      : test_(test), text_(text), stand_ins_(stand_ins) {}

  semantic::TableAnswer find_table(const semantic::ObjectName& name) override {
    const PrintedRelation* const printed = text_ == nullptr ? nullptr : text_->relation_at(name.span);
    const ManifestNode* const node = printed == nullptr ? nullptr : test_.manifest.find(printed->id);
    if (node == nullptr) return engine::undeclared_table(name);
    const auto stand_in = stand_ins_.find(node->id());
    return {node->id(), stand_in == stand_ins_.end() ? test_.schema_of(*node) : stand_in->second};
  }

 private:
  const Linked& test_;
  const Rendered* text_;
  const StandIns& stand_ins_;
};

/// Whether the template calls `is_incremental` whatever its variables are, which is how dbt tells that a test
/// has to say what it gives.
bool always_asks_state(const Location& sql) {
  const jinja::ScannedTemplate scanned = jinja::scan(sql.file->text(), sql.span);
  return std::ranges::any_of(scanned.calls, [&](const CallSite& call) {
    const jinja::Tag* const tag = scanned.tag_at(call.name_span.begin);
    if (!call.is("is_incremental") || tag == nullptr) return false;
    const auto is_around = [&](Span branch) {
      return branch.begin < tag->span.begin && tag->span.end <= branch.end;
    };
    const std::string_view before = Span{tag->span.begin, call.name_span.begin}.in(sql.file->text());
    return std::ranges::none_of(scanned.branches, is_around) && tag->keyword != "elif" &&
           find_word(before, "and").empty() && find_word(before, "or").empty();
  });
}

class UnitTestChecker {
 public:
  UnitTestChecker(const UnitTest& test, const Linked& self, const ManifestNode& model,
                  std::vector<Finding>& findings)
      : test_(test), self_(self), model_(model), findings_(findings) {}

  void check() {
    for (const Fixture& fixture : test_.given) check_input(fixture);
    semantic::SchemaPtr output = self_.schema_of(model_);
    const Location& sql = model_.discovery->sql;
    self_.view.reader().read_place(sql);
    const bool has_state = sql.file && check_state(sql);
    if (has_state && !test_.changes_model && !model_.discovery->error) {
      output = run_model(output);
    } else if (!stand_ins_.empty()) {
      output = nullptr;
    }
    check_expected(output);
  }

 private:
  void check_input(const Fixture& fixture) {
    const ManifestNode* const input = fixture.is_this ? &model_ : find_input(fixture);
    knows_all_inputs_ = knows_all_inputs_ && input != nullptr;
    const semantic::SchemaPtr of_sql = fixture.format == Format::kSql ? bind_fixture(fixture) : nullptr;
    if (input == nullptr) return;
    given_.push_back(input->id());
    if (of_sql) stand_ins_[input->id()] = of_sql;
    const Location& place = fixture.input ? fixture.input->location : self_.node().definition;
    const std::string_view name = input->node->name.text();
    if (fixture.format == Format::kSeed && input->node->kind != NodeKind::kSeed)
      report(place, formatted("the input `{}` has no `rows`, and is no seed", name),
             "for none, write `rows: []`");
    if (fixture.format != Format::kColumns) return;
    if (input->discovery->is_ephemeral()) {
      return report(place, formatted("dbt cannot look up the columns of the ephemeral model `{}`", name),
                    "give its rows with `format: sql`");
    }
    if (const semantic::SchemaPtr schema = self_.schema_of(*input)) check_columns(fixture, *input, *schema);
  }

  const ManifestNode* find_input(const Fixture& fixture) {
    if (!fixture.input) return nullptr;
    const ManifestNode* const input = self_.resolve(*fixture.input);
    if (input != nullptr) return input;
    self_.view.reader().read(key_of(ReadKind::kNodeNames));
    if (!self_.project().excuse_for_missing(*fixture.input)) {
      findings_.push_back({self_.manifest.unknown_reference(*fixture.input)});
      // dbt finds this only when it runs the test.
      findings_.back().diagnostic.rule = kInvalidTest;
    }
    return nullptr;
  }

  void check_columns(const Fixture& fixture, const ManifestNode& owner, const semantic::Schema& schema) {
    for (const Fixture::Column& column : fixture.columns) {
      if (!lacks_column(schema, column.name)) continue;
      report(column.place, formatted("`{}` has no column `{}`", owner.node->name.text(), column.name.text()),
             suggest_column(schema, trim(column.name.text())));
      findings_.back().upstream_notes.push_back(
          {.message = "its columns come from here", .relation = owner.id()});
    }
  }

  /// False if the test does not say which state it wants.
  bool check_state(const Location& sql) {
    const Name asked("is_incremental");
    self_.view.reader().read(key_of(ReadKind::kGlobal, model_.node->package, asked));
    const jinja::Macro* const macro =
        self_.manifest.library().macros().find_global(model_.node->package, asked).macro;
    if ((macro != nullptr && macro->package() != builtin_package()) || !always_asks_state(sql)) return true;
    const Location& place = self_.node().definition;
    if (!test_.is_incremental) {
      report(place,
             formatted("`{}` calls `is_incremental`, so its unit test has to override that", model_name()),
             "add `overrides: {macros: {is_incremental: false}}`");
      return false;
    }
    if (!*test_.is_incremental || std::ranges::any_of(test_.given, &Fixture::is_this)) return true;
    report(place,
           formatted("a unit test of an incremental run of `{}` needs the input `this`", model_name()));
    return false;
  }

  /// Renders the model as the test would, and gives its columns over the fixtures. Null if they are not
  /// known.
  semantic::SchemaPtr run_model(const semantic::SchemaPtr& stored) {
    const engine::Variant variant =
        render(self_.manifest, model_, test_.is_incremental == true ? stored : nullptr, model_.discovery->now,
               self_.view);
    if (variant.stop) return nullptr;
    const auto& text = static_cast<const Rendered&>(*variant.rendering);
    check_all_given(text);
    const BoundVariant alone = bind(variant, &text, {});
    if (engine::has_error(alone.findings)) return nullptr;
    if (stand_ins_.empty()) return alone.statements.front().statement->schema;

    BoundVariant tested = bind(variant, &text, stand_ins_);
    for (Finding& finding : tested.findings) {
      Diagnostic& error = finding.diagnostic;
      if (!error.is_error()) continue;
      report(self_.node().definition,
             formatted("with these fixtures, `{}` fails: {}", model_name(), error.message),
             "a fixture in SQL has only the columns that it selects");
      findings_.back().diagnostic.related.push_back({"it fails here", error.location});
    }
    return engine::has_error(tested.findings) ? nullptr : tested.statements.front().statement->schema;
  }

  void check_all_given(const Rendered& text) {
    for (const PrintedRelation& relation : text.relations) {
      const ManifestNode* const read = self_.manifest.find(relation.id);
      if (!knows_all_inputs_ || read == nullptr || read == &model_ ||
          read->node->kind == NodeKind::kFunction || std::ranges::contains(given_, relation.id))
        continue;
      given_.push_back(relation.id);
      const Node& node = *read->node;
      const std::string call =
          node.source ? formatted("source('{}', '{}')", node.source->source_name.text(), node.name.text())
                      : formatted("ref('{}')", node.name.text());
      report(
          self_.node().definition,
          formatted("`{}` reads `{}`, which is no input of this unit test", model_name(), node.name.text()),
          formatted("add `{{input: \"{}\", rows: []}}` to `given`", call));
    }
  }

  void check_expected(const semantic::SchemaPtr& output) {
    const Fixture& fixture = test_.expected;
    const semantic::SchemaPtr of_sql = fixture.format == Format::kSql ? bind_fixture(fixture) : nullptr;
    if (!output) return;
    if (!test_.changes_model) check_columns(fixture, model_, *output);
    if (test_.changes_model) check_columns_that_nothing_names(*output);
    if (!of_sql || test_.changes_model || output->open) return;
    for (const semantic::Column& column : output->columns) {
      if (!lacks_column(*of_sql, column.name)) continue;
      report(self_.node().definition,
             formatted("the expected SQL lacks the column `{}` of `{}`", column.name.lower().text(),
                       model_name()),
             "a fixture in SQL has to give every column");
    }
  }

  /// With overrides the model may have other columns, though hardly one that neither it nor they mention.
  void check_columns_that_nothing_names(const semantic::Schema& usual) {
    const std::string_view code = model_.node->sql.file ? model_.node->sql.text() : "";
    Fixture unnamed = test_.expected;
    std::erase_if(unnamed.columns, [&](const Fixture::Column& column) {
      return !find_word(code, column.name.text()).empty() ||
             !find_word(test_.overrides, column.name.text()).empty();
    });
    const std::size_t first = findings_.size();
    check_columns(unnamed, model_, usual);
    for (Finding& finding : std::span(findings_).subspan(first))
      finding.diagnostic.rule.severity = Severity::kWarning;
  }

  /// Reports its errors, and gives its columns.
  semantic::SchemaPtr bind_fixture(const Fixture& fixture) {
    if (jinja::has_template_syntax(fixture.sql)) return semantic::open_schema(UnknownReason::kUnsupported);
    const Location& written = fixture.written_sql;
    const YamlOrigin origin{{written.file, span_at(written.span.begin, 0)}, {&written.span, 1}};
    const engine::Variant variant{
        .rendering = std::make_shared<const engine::Rendering>(
            fixture.sql, map_to_yaml(fixture.sql, span_at(0, fixture.sql.size()), origin))};
    BoundVariant bound = bind(variant, nullptr, {});
    for (Finding& finding : bound.findings) {
      if (finding.diagnostic.is_error()) findings_.push_back(std::move(finding));
    }
    return bound.statements.front().statement->schema;
  }

  BoundVariant bind(const engine::Variant& variant, const Rendered* text, const StandIns& stand_ins) const {
    FixtureEnvironment environment(self_, text, stand_ins);
    const engine::Unit unit{.role = engine::Role::kTest, .dialect = self_.project().dialect};
    return engine::bind_variant({self_.project()}, unit, variant, environment);
  }

  std::string_view model_name() const { return model_.node->name.text(); }

  void report(const Location& place, std::string message, std::string help = "") {
    findings_.push_back(
        {{.rule = kInvalidTest, .location = place, .message = std::move(message), .help = std::move(help)}});
  }

  const UnitTest& test_;
  const Linked& self_;
  const ManifestNode& model_;
  std::vector<Finding>& findings_;
  std::vector<Name> given_;
  bool knows_all_inputs_ = true;
  StandIns stand_ins_;
};

}  // namespace

std::vector<lineage::ColumnName> UnitTest::named_columns(const Linked& self) const {
  std::vector<lineage::ColumnName> columns;
  const auto add = [&](const Fixture& fixture, const ManifestNode* owner) {
    if (owner == nullptr) return;
    for (const Fixture::Column& column : fixture.columns) columns.push_back({owner->id(), column.name});
  };
  for (const Fixture& fixture : given) {
    if (fixture.is_this) add(fixture, self.subject());
    if (fixture.input) add(fixture, self.resolve(*fixture.input));
  }
  add(expected, self.subject());
  return columns;
}

void UnitTest::check(const Linked& self, std::vector<Finding>& findings) const {
  const ManifestNode* const model = self.subject();
  if (model == nullptr || model->discovery->enabled != Enabled::kYes) return;
  // The model's config and references may change without its text.
  self.view.reader().read(key_of(ReadKind::kDiscovery, {}, model->id()));
  UnitTestChecker(*this, self, *model, findings).check();
}

}  // namespace headwater::dbt
