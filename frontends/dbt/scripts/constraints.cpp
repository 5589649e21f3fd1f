#include "frontends/dbt/scripts/constraints.h"

#include <algorithm>

#include "frontends/dbt/node_schemas.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/materializations.h"
#include "frontends/dbt/scripts/fragments.h"
#include "jinja/template.h"

namespace headwater::dbt {
namespace {

void check_constraint(const Site& site, const Constraint& constraint, engine::UnitResult& result) {
  if (constraint.type != "check" || constraint.expression.empty() ||
      jinja::has_template_syntax(constraint.expression) ||
      !reaches_engine(site.manifest.library(), site.entry, constraint))
    return;
  std::vector<engine::Finding> findings;
  bind_over_own_table(site, result.schema, constraint.expression, true, {}, findings);
  const Location written{constraint.location.file, constraint.column_texts.back()};
  for (engine::Finding& finding : findings) {
    Diagnostic& diagnostic = finding.diagnostic;
    if (!diagnostic.is_error()) continue;
    const Span part = diagnostic.location.span;
    const bool is_verbatim =
        written.text() == constraint.expression && part.end <= constraint.expression.size();
    diagnostic.location = {
        written.file, is_verbatim ? span_at(written.span.begin + part.begin, part.size()) : written.span};
    diagnostic.related.clear();
    result.findings.push_back(std::move(finding));
  }
}

}  // namespace

bool reaches_engine(const Library& library, const ManifestNode& entry, const Constraint& constraint) {
  const Discovery& discovery = *entry.discovery;
  return entry.node->kind == NodeKind::kModel && discovery.enabled == Enabled::kYes &&
         has_enforced_contract(*discovery.config) &&
         (discovery.materialized == "table" || discovery.materialized == "incremental") &&
         library.materializations().override_of(discovery.materialized.text()) == Override::kNone &&
         library.adapter().constraints.contains(constraint.type);
}

void check_constraints(const Site& site, engine::UnitResult& result) {
  const auto has_errors = [](const engine::Finding& finding) { return finding.diagnostic.is_error(); };
  if (!has_enforced_contract(site.config()) || std::ranges::any_of(result.findings, has_errors)) return;
  for (const Constraint& constraint : site.node().constraints) check_constraint(site, constraint, result);
  for (const DocumentedColumn& column : site.node().columns) {
    for (const Constraint& constraint : column.constraints) check_constraint(site, constraint, result);
  }
}

}  // namespace headwater::dbt
