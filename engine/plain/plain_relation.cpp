#include "engine/plain/plain_relation.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "engine/schemas.h"

namespace headwater::engine {

using project::Step;
using project::StepIndex;
using semantic::Effect;

RelationResult collect_relation(const project::Plan& plan, const project::PlainRelation& planned,
                                semantic::Schema schema,
                                const std::function<const BoundSql&(project::StepIndex)>& result_of,
                                std::vector<Finding> findings) {
  const std::span<const Step> steps = plan.steps();
  const auto creation = std::ranges::find_if(planned.steps, [&](StepIndex index) {
    return steps[index].outline().effect != Effect::kFeed && steps[index].outline().effect != Effect::kAlter;
  });
  lineage::Relation relation{
      .id = planned.id,
      .name = planned.name,
      .kind = planned.is_model ? lineage::RelationKind::kModel : lineage::RelationKind::kTable,
      .location = location_of(steps[creation == planned.steps.end() ? planned.steps.front() : *creation]),
      .qualified_name = project::dotted(planned.qualified)};
  if (planned.renamed_from) relation.same_as = plan.relations()[*planned.renamed_from].id;

  RelationResult result{.findings = std::move(findings)};
  std::unordered_map<Name, lineage::ColumnPlace> places;
  for (const StepIndex index : planned.steps) {
    const Step& step = steps[index];
    const BoundSql& sql = result_of(index);
    const Effect effect = step.outline().effect;
    // What is written into a table shows that it has those columns.
    if (schema.open && effect != Effect::kAlter) add_missing_columns(schema, *sql.statement->schema);
    for (std::size_t column = 0; column < sql.places.size(); ++column) {
      // A column is where it is declared, whichever file comes first, and is computed where it is first fed.
      lineage::ColumnPlace& place = places[sql.statement->schema->columns[column].name.lower()];
      if (!place.name.file || effect == Effect::kDeclare || effect == Effect::kDefine)
        place.name = sql.places[column].name;
      if (!place.expression.file && effect != Effect::kDeclare && effect != Effect::kAlter)
        place.expression = sql.places[column].expression;
    }
    if (effect != Effect::kAlter) relation.feeds.push_back({sql.statement, sql.gap});
    for (const TableLookup& lookup : sql.lookups) {
      const Name read = lookup.answer.id;
      if (!read.empty() && read != relation.id && !std::ranges::contains(relation.depends_on, read)) {
        relation.depends_on.push_back(read);
      }
    }
    relation.text_fingerprint = combine(relation.text_fingerprint,
                                        fingerprint_of(step.statement().span.in(step.file->source->text())));
    collect_undeclared_tables(sql, result.undeclared_tables);
  }
  for (const semantic::Column& column : schema.columns)
    relation.places.push_back(places[column.name.lower()]);
  relation.schema = std::make_shared<const semantic::Schema>(std::move(schema));
  settle_status(relation, result.findings);
  result.relation = std::make_shared<const lineage::Relation>(std::move(relation));
  return result;
}

std::string text_of(const project::Plan& plan, const project::PlainRelation& relation) {
  std::string text;
  for (const StepIndex index : relation.steps) {
    const Step& step = plan.steps()[index];
    if (step.outline().effect == Effect::kQuery) return std::string(step.file->source->text());
    text.append(step.statement().span.in(step.file->source->text())).append(";\n");
  }
  return text;
}

Location location_of(const Step& step) {
  return {step.file->source, step.outline().target ? step.outline().target->span : step.statement().span};
}

}  // namespace headwater::engine
