#include "frontends/actions/findings.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "engine/schemas.h"
#include "semantic/catalog/function.h"
#include "semantic/dialect.h"

namespace headwater::actions {
namespace {

/// The first name in backticks.
std::string_view subject_of(const Diagnostic& finding) {
  const std::vector<std::string_view> parts = split(finding.message, '`');
  return parts.size() > 2 ? parts[1] : "";
}

/// A transpiler knows the functions of all the dialects, and writes each as the engine has it.
bool is_portable(std::string_view function) {
  return std::ranges::any_of(semantic::dialect_names(), [&](std::string_view name) {
    const semantic::Dialect& dialect = *semantic::find_dialect(name);
    return semantic::find_function(dialect, to_lower(function)) != nullptr ||
           semantic::find_table_function(dialect, to_lower(function)) != nullptr;
  });
}

bool is_about_types(Rule rule) {
  return std::ranges::contains(
      std::array{rules::kInvalidCall, rules::kTypeMismatch, rules::kInvalidCast, rules::kUnknownFunction},
      rule);
}

bool lacks(const semantic::Schema& schema, Name column) {
  return !schema.open && !engine::position_of(schema, column) &&
         !std::ranges::contains(schema.excused, column.lower(), &Name::lower);
}

}  // namespace

void excuse_transpiled(const Action& action, std::vector<engine::Finding>& findings) {
  if (!action.dialect->is_transpiled()) return;
  std::erase_if(findings, [](const engine::Finding& finding) {
    const Diagnostic& found = finding.diagnostic;
    // What a built-in macro prints stands in for the SQL that the tool would write for the engine.
    const bool is_ours = found.location.text().starts_with('@') && found.location.text().ends_with(')');
    return (is_ours && is_about_types(found.rule)) ||
           (found.rule == rules::kUnknownFunction && is_portable(subject_of(found)));
  });
  for (engine::Finding& finding : findings) {
    Rule& rule = finding.diagnostic.rule;
    const bool is_engine_s_own =
        is_about_types(rule) || rule == rules::kInvalidQuery || rule == rules::kInvalidGrouping;
    if (rule == rules::kInvalidCall || (action.is_for_other_engine && is_engine_s_own))
      rule.severity = Severity::kWarning;
  }
}

void restate_check(const Action& action, const Script& check, std::vector<engine::Finding>& findings) {
  std::erase_if(findings, [](const engine::Finding& finding) {
    const Rule rule = finding.diagnostic.rule;
    return rule != rules::kUnknownColumn && rule != rules::kSyntaxError && rule != rules::kTypeMismatch;
  });
  for (engine::Finding& finding : findings) {
    Diagnostic& found = finding.diagnostic;
    if (!check.is_fatal) found.rule.severity = Severity::kWarning;
    if (found.rule == rules::kUnknownColumn && found.message.starts_with("no column"))
      found.message =
          formatted("`{}` has no column `{}` {}", action.name.text(), subject_of(found), check.purpose);
  }
}

void check_columns(const Action& action, std::span<const engine::BoundSql> queries,
                   std::vector<engine::Finding>& findings) {
  if (queries.empty() || action.has_statements) return;
  const semantic::Schema& first = *queries.front().statement->schema;
  for (const auto& [column, place] : action.columns) {
    const auto is_added = [&](const DeclaredColumn& added) {
      return added.column.name.lower() == column.name.lower();
    };
    if (!lacks(first, column.name) || std::ranges::any_of(action.added_columns, is_added)) continue;
    SpellingSuggester suggester(column.name.lower().text());
    for (const semantic::Column& given : first.columns) suggester.offer(given.name.lower().text());
    findings.push_back(
        {{{rules::kUnknownColumn.name, action.may_lack_columns ? Severity::kWarning : Severity::kError},
          place,
          formatted("the query of `{}` gives no column `{}`", action.name.text(), place.text()),
          suggester.help()}});
  }
  const std::vector<Location> places =
      queries.size() > 1 ? queries.front().places() : std::vector<Location>();
  for (std::size_t index = 0; index < places.size(); ++index) {
    const Name name = first.columns[index].name;
    if (lacks(*queries.back().statement->schema, name))
      findings.push_back(
          {{rules::kUnknownColumn, places[index],
            formatted("the incremental query of `{}` gives no column `{}`", action.name.text(), name.text()),
            "later runs fill each column that the first run made"}});
  }
}

}  // namespace headwater::actions
