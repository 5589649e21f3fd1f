#include "frontends/plain/plan.h"

#include <algorithm>

#include "frontends/plain/outside_table.h"
#include "frontends/plain/relation.h"
#include "frontends/plain/setups.h"
#include "project/parallel.h"
#include "semantic/dialect.h"

namespace headwater::plain {
namespace {

using semantic::Effect;

enum class Question : std::uint8_t {
  kNamed,  ///< The relations whose name ends so, and the steps that make them.
  kAllNames,
  kDeclaresTables,
};

void read(engine::View& view, Question question, Name name = {}) {
  view.reader().read(
      {.kind = engine::Key::Kind::kFrontEnd, .number = std::to_underlying(question), .name = name});
}

engine::Variant::Stop why_unfollowed(const Step& step, UnknownReason reason) {
  const Span whole = step.statement().span;
  const std::optional<Span> marker = step.file->script.template_marker;
  if (marker && whole.contains(*marker))
    return {reason, step.file->place_of(*marker), "its Jinja could not be rendered"};
  return {reason, step.file->place_of(whole)};
}

std::vector<PlainFilePtr> parsed_among(std::vector<PlainFilePtr> files) {
  std::erase_if(files, [](const PlainFilePtr& file) { return file->error.has_value(); });
  return files;
}

}  // namespace

Plan::Plan(const project::Project& project, std::span<const engine::OutlinePtr> outlines, const Plan* earlier)
    : imported_(project.imported) {
  const semantic::Dialect& dialect = *project.dialect;
  files_.reserve(outlines.size());
  for (const engine::OutlinePtr& outline : outlines)
    files_.push_back(std::static_pointer_cast<const PlainFile>(outline));

  const auto edited = edited_since(earlier);
  edited ? revise(*earlier, *edited) : plan_afresh();
  const auto declares = [&](engine::InputIndex input) {
    return !files_[input]->functions.empty() || !earlier->files_[input]->functions.empty();
  };
  if (!edited || std::ranges::any_of(*edited, declares)) declare_functions(dialect);
  for (engine::Unit& unit : units) unit.dialect = &dialect;
}

std::optional<std::vector<engine::InputIndex>> Plan::edited_since(const Plan* earlier) const {
  if (earlier == nullptr || earlier->files_.size() != files_.size()) return std::nullopt;
  std::vector<engine::InputIndex> edited;
  for (engine::InputIndex input = 0; input < files_.size(); ++input) {
    if (files_[input] == earlier->files_[input]) continue;
    const PlainFile& before = *earlier->files_[input];
    const PlainFile& now = *files_[input];
    if (before.error || now.error || before.source->path() != now.source->path() ||
        !has_same_shape(before, now))
      return std::nullopt;
    edited.push_back(input);
  }
  return edited;
}

void Plan::plan_afresh() {
  directory_ = std::make_shared<const Directory>(parsed_among(files_));
  const std::span<const Step> steps = directory_->steps();
  units.reserve(steps.size());
  for (engine::InputIndex input = 0; input < files_.size(); ++input) {
    for (std::size_t position = 0; position < files_[input]->statements.size(); ++position) {
      const Fingerprint identity = combine(fingerprint_of(files_[input]->source->path()), position);
      units.push_back({{identity}, engine::Role::kStatement, input, steps[units.size()].relation});
    }
  }
  index_names();

  std::vector<std::vector<engine::Edge>> by_step(steps.size());
  project::for_each_in_parallel(
      steps.size(), [&](std::size_t step) { add_edges(static_cast<StepIndex>(step), by_step[step]); });
  edges = std::ranges::to<std::vector>(std::views::join(by_step));
}

void Plan::revise(const Plan& earlier, std::span<const engine::InputIndex> edited) {
  std::vector<PlainFilePtr> newer;
  for (const engine::InputIndex input : edited) newer.push_back(files_[input]);
  directory_ = std::make_shared<const Directory>(*earlier.directory_, newer);
  names_ = earlier.names_;
  units = earlier.units;
  relations = earlier.relations;
  functions = earlier.functions;

  edges.reserve(earlier.edges.size());
  auto edge = earlier.edges.begin();
  for (StepIndex step = 0; step < units.size(); ++step) {
    const bool is_edited = std::ranges::binary_search(edited, units[step].input);
    for (; edge != earlier.edges.end() && edge->child == step; ++edge) {
      if (!is_edited) edges.push_back(*edge);
    }
    if (is_edited) add_edges(step, edges);
  }
}

void Plan::index_names() {
  const auto names = std::make_shared<Names>(directory_->table_names());
  for (const Name name : names->suggester.names()) names->all += name.hash();

  for (const PlainRelation& relation : directory_->relations()) {
    Fingerprint shape = combine(relation.id.hash(), relation.name.hash());
    shape = combine(shape, relation.is_fed() ? 1 : 0);
    for (const Name folder : relation.folders) shape = combine(shape, folder.hash());
    for (const std::vector<StepIndex>* list : {&relation.versions, &relation.final_versions}) {
      shape = combine(shape, list->size());
      for (const StepIndex step : *list) shape = combine(shape, units[step].job.identity);
    }
    Fingerprint& named = names->by_last_part[relation.qualified.back()];
    // Whether a qualifier is a folder's name decides between the models that are named after their files.
    named = combine(combine(named, shape), relation.folders.empty() ? 0 : directory_->folders_fingerprint());
    relations.push_back({relation.id.hash(),
                         combine(shape, relation.renamed_from ? id_of(*relation.renamed_from).hash() : 0)});
  }
  names_ = names;
}

void Plan::declare_functions(const semantic::Dialect& dialect) {
  engine::UserFunctions declared;
  for (const PlainFilePtr& file : files_) {
    for (const auto& [position, function] : file->functions) {
      const semantic::StatementSummary& summary = file->summaries[position];
      declared.add(dialect, project::qualified_name(summary.target->parts),
                   summary.temporary ? Name(file->source->path()) : Name(), *function,
                   fingerprint_of(file->text_of(file->statements[position]->span)));
    }
  }
  functions = std::make_shared<const engine::UserFunctions>(std::move(declared));
}

void Plan::add_edges(StepIndex reader, std::vector<engine::Edge>& found) const {
  const std::span<const Step> steps = directory_->steps();
  const auto wait_for = [&](const semantic::ObjectName& name) {
    const TableMatch match = directory_->find_table(reader, name.parts);
    for (const StepIndex version : match.versions) {
      const bool is_earlier = steps[version].file == steps[reader].file && version < reader;
      // A view cannot exist before what it reads. A table can: it may have been filled earlier.
      const bool is_required =
          match.is_exact && steps[reader].is_view() && steps[version].is_view() && !is_earlier;
      found.push_back({reader, version, !is_required});
    }
  };
  const semantic::StatementSummary& summary = steps[reader].summary();
  // A function may be declared before the tables that its body reads are there.
  if (summary.effect == Effect::kFunction) return;
  std::ranges::for_each(summary.tables, wait_for);
  if (summary.target && (summary.effect == Effect::kFeed || summary.effect == Effect::kAlter))
    wait_for(*summary.target);
}

Fingerprint Plan::answer(const engine::Key& key) const {
  if (key.number == std::to_underlying(Question::kAllNames)) return names_->all;
  if (key.number == std::to_underlying(Question::kDeclaresTables))
    return directory_->declares_tables() ? 1 : 0;
  const auto found = names_->by_last_part.find(key.name);
  return found == names_->by_last_part.end() ? 0 : found->second;
}

std::optional<engine::Variant> Plan::expand(StepIndex index, const engine::Choice& choice,
                                            engine::View& /*view*/) const {
  if (choice.variant > 0) return std::nullopt;
  const Step& step = directory_->steps()[index];
  engine::Variant variant{.rendering = step.file->rendering,
                          .options = {.target = step.file->target_at(step.position)},
                          .statement = &step.statement(),
                          .syntax_errors = step.file->problems_at(step.position)};
  if (const auto* const unfollowed = step.statement().as<ast::UnfollowedStatement>())
    variant.stop = why_unfollowed(step, unfollowed->reason);
  return variant;
}

semantic::TableAnswer Plan::find_table(StepIndex step, const engine::Rendering& /*text*/,
                                       const semantic::ObjectName& name, engine::View& view) const {
  read(view, Question::kNamed, name.parts.back().lower());
  const auto outside_table = [&] { return find_outside_table(*imported_, *units[step].dialect, name, view); };
  const TableMatch match = directory_->find_table(step, name.parts);
  if (!match.relation) {
    semantic::TableAnswer answer = outside_table();
    if (answer.schema) return answer;
    read(view, Question::kDeclaresTables);
    answer.report_undeclared =
        directory_->declares_tables() && !units[step].dialect->is_system_table(name.parts);
    if (answer.report_undeclared) {
      read(view, Question::kAllNames);
      answer.help = names_->suggester.help_for(name.parts.back());
    }
    return answer;
  }
  const PlainRelation& relation = directory_->relations()[*match.relation];
  const auto is_ready = [&](StepIndex version) { return view.schema_of(version) != nullptr; };
  if (!match.versions.empty() && std::ranges::all_of(match.versions, is_ready))
    return {relation.id, schema_after(match.versions, view)};
  // `orders.sql` that reads `orders`, or `raw.orders`, means a table of the warehouse.
  const bool is_being_created = match.versions.empty() && !relation.final_versions.empty();
  if (is_being_created || (!match.is_exact && !match.versions.empty())) return outside_table();
  return {relation.id, semantic::open_schema(UnknownReason::kUndeclaredSource)};
}

semantic::SchemaPtr Plan::stored_schema(StepIndex index, std::span<const engine::BoundSql> variants,
                                        engine::View& view) const {
  const semantic::SchemaPtr& given = variants.front().statement->schema;
  const Step& step = directory_->steps()[index];
  const auto* const create = step.statement().as<ast::CreateTable>();
  if (create == nullptr || !create->columns.empty() || given->proven_keys.empty() || !step.relation)
    return given;
  // The keys of the query that made a table say nothing of the rows that other statements put there.
  const PlainRelation& relation = directory_->relations()[*step.relation];
  read(view, Question::kNamed, relation.qualified.back());
  if (!relation.is_fed()) return given;
  semantic::Schema schema = *given;
  schema.proven_keys.clear();
  return std::make_shared<const semantic::Schema>(std::move(schema));
}

lineage::Relation Plan::describe(PlainRelationIndex relation, engine::View& view,
                                 std::vector<engine::Finding>& /*findings*/) const {
  return describe_relation(*directory_, directory_->relations()[relation], view);
}

Name Plan::name_of(StepIndex step) const { return directory_->relations()[*units[step].relation].name; }

Location Plan::location_of(StepIndex step) const { return plain::location_of(directory_->steps()[step]); }

Location Plan::mention_of(StepIndex index, StepIndex parent) const {
  const Step& step = directory_->steps()[index];
  const auto means_it = [&](const semantic::ObjectName& name) {
    return std::ranges::contains(directory_->find_table(index, name.parts).versions, parent);
  };
  return step.file->place_of(std::ranges::find_if(step.summary().tables, means_it)->span);
}

bool Plan::names_columns(StepIndex step) const {
  const Effect effect = directory_->steps()[step].summary().effect;
  return effect == Effect::kQuery || effect == Effect::kDefine;
}

std::vector<engine::Finding> Plan::findings() const {
  std::vector<engine::Finding> all;
  for (const PlainFilePtr& file : files_) {
    if (file->error) all.push_back({*file->error});
    std::ranges::copy(file->findings, std::back_inserter(all));
  }
  return all;
}

std::string Plan::compile(PlainRelationIndex relation, const engine::ResultOf& /*result_of*/) const {
  return text_of(*directory_, directory_->relations()[relation]);
}

lineage::Setups Plan::setups(const engine::ResultOf& /*result_of*/) const {
  return units.empty() ? lineage::Setups() : list_setups(*directory_, {&units.front().dialect->syntax()});
}

}  // namespace headwater::plain
