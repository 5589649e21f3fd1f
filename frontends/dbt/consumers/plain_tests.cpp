#include "frontends/dbt/consumers/plain_tests.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "frontends/dbt/consumers/data_test.h"
#include "frontends/dbt/consumers/test_nodes.h"
#include "frontends/dbt/render/reads.h"
#include "project/parallel.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"
#include "semantic/types/literals.h"
#include "semantic/types/typing.h"

namespace headwater::dbt {
namespace {

using semantic::Checked;
using semantic::Operand;

Operand operand_of(const semantic::Column& column) {
  return {
      .type = column.type, .form = Operand::Form::kColumn, .reads_column = true, .text = column.name.text()};
}

Checked without_type(const semantic::Typed& typed) {
  return typed.transform([](semantic::Type /*type*/) {});
}

/// `column not in (...)`, with the values as dbt prints them.
Checked check_accepted_values(const semantic::Dialect& dialect, const semantic::Column& column,
                              const Json& arguments) {
  const std::vector<std::string> texts = text_list_member(arguments, "values");
  const bool is_quoted = flag_member(arguments, "quote").value_or(true);
  std::vector operands = {operand_of(column)};
  for (const std::string_view text : texts) {
    if (is_quoted) {
      operands.push_back(semantic::string_literal(dialect, text));
    } else if (text == "True" || text == "False") {
      operands.push_back(semantic::boolean_literal(dialect));
    } else {
      const bool is_negative = text.starts_with('-');
      operands.push_back(semantic::number_literal(dialect, text.substr(is_negative ? 1 : 0), is_negative));
    }
  }
  Checked checked = without_type(semantic::type_operator(dialect, "in", operands));
  if (!checked) checked.error().help = is_quoted ? "dbt quotes the values unless `quote` is false" : "";
  return checked;
}

class TestChecker {
 public:
  TestChecker(const Model& model, const TestUse& use) : model_(model), use_(use) {}

  void check() {
    if (use_.test.name == "relationships" && !find_target()) return;
    std::vector<const semantic::Column*> columns;
    for (const NamedColumn& named : columns_named_by(use_)) {
      const semantic::SchemaPtr& schema = named.is_of_target ? target_schema_ : model_.relation.schema;
      const semantic::Column* const column = schema ? find_column(*schema, Name(named.written)) : nullptr;
      if (column == nullptr) {
        escalate(named);
      } else if (has_same_case(*schema, *column, named)) {
        columns.insert(named.is_of_target ? columns.end() : columns.begin(), column);
      }
    }
    if (columns.size() != (target_schema_ ? 2U : 1U)) return;
    if (const Checked checked = check_types(columns); !checked) {
      fail({{.rule = checked.error().rule,
             .location = use_.test.location,
             .message = formatted("in the test `{}`: {}", use_.test.name, checked.error().message),
             .help = checked.error().help}});
    }
  }

 private:
  const semantic::Dialect& dialect() const { return *model_.project().dialect; }

  /// dbt does not run a test whose target is missing or disabled, and warns of the first.
  bool find_target() {
    const std::optional<Reference> reference = target_of(use_.test);
    const ManifestNode* const target = reference ? model_.resolve(*reference) : nullptr;
    if (target != nullptr) target_schema_ = model_.schema_of(*target);
    if (target != nullptr || !reference) return target_schema_ != nullptr;
    model_.view.reader().read(key_of(ReadKind::kNodeNames));
    if (!model_.manifest.directory().find_disabled(*reference) &&
        !model_.project().excuse_for_missing(*reference)) {
      Diagnostic unknown = model_.manifest.unknown_reference(*reference);
      unknown.rule.severity = Severity::kWarning;
      model_.report(std::move(unknown));
    }
    return false;
  }

  /// A missing column only loses its description, until a test reads it.
  void escalate(const NamedColumn& named) {
    const auto stale = std::ranges::find_if(model_.findings, [&](const Finding& finding) {
      const Diagnostic& found = finding.diagnostic;
      return found.rule.name == "stale-yaml-column" && found.location.span == named.place.span &&
             found.location.file == named.place.file;
    });
    // A snapshot's table keeps the columns that it no longer selects.
    if (stale == model_.findings.end() || model_.node.kind == NodeKind::kSnapshot) return;
    Finding error = *stale;
    error.diagnostic.related.push_back({"a test reads it", use_.test.location});
    fail(std::move(error));
  }

  bool has_same_case(const semantic::Schema& schema, const semantic::Column& column,
                     const NamedColumn& named) {
    const semantic::NameRules& names = dialect().names();
    const Name meant = names.stored(Name(named.written), false);
    if (column.any_case || !names.is_case_sensitive() || schema.open ||
        std::ranges::contains(schema.columns, meant, &semantic::Column::name))
      return true;
    fail({{.rule = rules::kUnknownColumn,
           .location = named.place,
           .message = formatted("the test `{}` reads `{}`, but the column is called `{}`", use_.test.name,
                                meant.text(), column.name.text()),
           .help = "write it in that letter case, and set `quote: true`"}});
    return false;
  }

  Checked check_types(std::span<const semantic::Column* const> columns) const {
    const semantic::Column& own = *columns.front();
    const std::string& name = use_.test.name;
    if (name == "relationships") {
      const std::array operands = {operand_of(own), operand_of(*columns.back())};
      return without_type(semantic::type_operator(dialect(), "=", operands));
    }
    if (name != "unique" && name != "accepted_values") return {};
    return semantic::check_groupable(dialect(), own.type, "GROUP BY").and_then([&] {
      return name == "unique" ? Checked() : check_accepted_values(dialect(), own, *use_.test.arguments);
    });
  }

  void fail(Finding finding) {
    const bool may_be_off = model_.discovery.enabled == Enabled::kMaybe ||
                            has_hole(text_member(*use_.test.config, "enabled").value_or(""));
    finding.diagnostic.rule.severity = may_be_off ? Severity::kWarning : Severity::kError;
    finding.test = plain_test_node(model_.project(), model_.node, use_).id;
    model_.findings.push_back(std::move(finding));
  }

  const Model& model_;
  TestUse use_;
  semantic::SchemaPtr target_schema_;
};

engine::PlainTest describe(const Project& project, const RunningTest& test) {
  const auto node = std::make_shared<const Node>(plain_test_node(project, *test.tested.node, test.use));
  lineage::Relation relation{.id = node->id,
                             .name = node->name,
                             .kind = lineage::RelationKind::kTest,
                             .package = node->package,
                             .location = node->definition,
                             .description = node->description,
                             .depends_on = {test.tested.id()},
                             .is_declared = true,
                             .tested_columns = tested_columns(test.use, *test.tested.node, test.target)};
  if (test.target != nullptr && test.target != &test.tested) relation.depends_on.push_back(test.target->id());
  return {node, std::make_shared<const lineage::Relation>(std::move(relation))};
}

}  // namespace

void for_each_plain_test(const Manifest& manifest, const std::function<void(const RunningTest&)>& visit) {
  for (const ManifestNode& entry : manifest.nodes()) {
    for_each_test(*entry.node, [&](const TestUse& use) {
      if (!is_plain(use.test)) return;
      const std::optional<Reference> to = target_of(use.test);
      const ManifestNode* const target = to ? manifest.resolve(*to, entry.node->package) : nullptr;
      if (!to || target != nullptr || manifest.library().project().excuse_for_missing(*to))
        visit({use, entry, target});
    });
  }
}

std::vector<engine::PlainTest> list_plain_tests(const Manifest& manifest) {
  std::vector<RunningTest> running;
  for_each_plain_test(manifest, [&](const RunningTest& test) { running.push_back(test); });
  std::vector<engine::PlainTest> tests(running.size());
  for_each_in_parallel(tests.size(), [&](std::size_t index) {
    tests[index] = describe(manifest.library().project(), running[index]);
  });
  return tests;
}

void check_plain_tests(const Model& model) {
  if (!has_sound_columns(model)) return;
  for_each_test(model.node, [&](const TestUse& use) {
    if (is_plain(use.test)) TestChecker(model, use).check();
  });
}

}  // namespace headwater::dbt
