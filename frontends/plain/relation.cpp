#include "frontends/plain/relation.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "engine/schemas.h"

namespace headwater::plain {

using semantic::Effect;

namespace {

using Places = std::unordered_map<Name, Location>;

/// A column is where it is declared, whichever file comes first.
void add_places(Places& places, const engine::BoundSql& sql, Effect effect) {
  const std::vector<Location> own = sql.places();
  for (std::size_t column = 0; column < own.size(); ++column) {
    Location& place = places[sql.statement->schema->columns[column].name.lower()];
    if (!place.file || effect == Effect::kDeclare || effect == Effect::kDefine) place = own[column];
  }
}

void add_dependencies(lineage::Relation& relation, const engine::BoundSql& sql) {
  for (const engine::TableLookup& lookup : sql.lookups) {
    const Name read = lookup.answer.id;
    if (!read.empty() && read != relation.id && !std::ranges::contains(relation.depends_on, read))
      relation.depends_on.push_back(read);
  }
}

}  // namespace

semantic::SchemaPtr schema_after(std::span<const StepIndex> versions, engine::View& view) {
  semantic::SchemaPtr schema;
  for (const StepIndex version : versions) {
    const semantic::SchemaPtr other = view.schema_of(version);
    schema = schema ? engine::either_schema(schema, other) : other;
  }
  return schema ? schema : semantic::open_schema(UnknownReason::kUndeclaredSource);
}

lineage::Relation describe_relation(const Directory& directory, const PlainRelation& planned,
                                    engine::View& view) {
  const std::span<const Step> steps = directory.steps();
  const auto creation = std::ranges::find_if(planned.steps, [&](StepIndex index) {
    return steps[index].summary().effect != Effect::kFeed && steps[index].summary().effect != Effect::kAlter;
  });
  lineage::Relation relation{
      .id = planned.id,
      .name = planned.name,
      .kind = planned.is_model ? lineage::RelationKind::kModel : lineage::RelationKind::kTable,
      .location = location_of(steps[creation == planned.steps.end() ? planned.steps.front() : *creation]),
      .qualified_name = project::dotted(planned.qualified)};
  if (planned.renamed_from) relation.same_as = directory.relations()[*planned.renamed_from].id;

  semantic::Schema schema = *schema_after(planned.final_versions, view);
  Places places;
  for (const StepIndex index : planned.steps) {
    const Step& step = steps[index];
    const Effect effect = step.summary().effect;
    // What a template does not print here may still matter where it runs.
    const bool is_templated = step.file->is_rendered;
    relation.text_fingerprint =
        combine(relation.text_fingerprint, fingerprint_of(step.file->text_of(step.statement().span)));
    if (is_templated)
      relation.text_fingerprint =
          combine(relation.text_fingerprint, fingerprint_of(step.file->source->text()));
    for (const engine::BoundSql& sql : view.result_of(index).statements) {
      add_places(places, sql, effect);
      add_dependencies(relation, sql);
      if (effect == Effect::kAlter) continue;
      relation.feeds.push_back(sql.feed());
      // What is written into a table shows that it has those columns.
      if (schema.open) engine::add_missing_columns(schema, *sql.statement->schema);
    }
  }
  for (const semantic::Column& column : schema.columns)
    relation.places.push_back(places[column.name.lower()]);
  relation.schema = std::make_shared<const semantic::Schema>(std::move(schema));
  return relation;
}

std::string text_of(const Directory& directory, const PlainRelation& relation) {
  std::string text;
  for (const StepIndex index : relation.steps) {
    const Step& step = directory.steps()[index];
    if (step.summary().effect == Effect::kQuery) return step.file->rendering->text;
    text.append(step.file->text_of(step.statement().span)).append(";\n");
  }
  return text;
}

Location location_of(const Step& step) {
  return step.file->place_of(step.summary().target ? step.summary().target->span : step.statement().span);
}

}  // namespace headwater::plain
