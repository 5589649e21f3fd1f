#include "frontends/plain/directory.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <tuple>
#include <utility>

#include "base/file_source.h"
#include "base/hash.h"
#include "base/text.h"
#include "frontends/plain/file_models.h"

namespace headwater::plain {
namespace {

using semantic::Effect;

QualifiedName name_of(ast::Path path) {
  QualifiedName name;
  for (const ast::Identifier& part : path) name.push_back(part.name.lower());
  return name;
}

/// Fills in what `name` leaves out. A schema's name stands for the parts before an unqualified name alone.
QualifiedName with_qualifier(const QualifiedName& qualifier, const QualifiedName& name) {
  const std::size_t given = name.size() - 1;
  if (qualifier.size() <= given) return name;
  QualifiedName result(qualifier.begin(), qualifier.end() - static_cast<std::ptrdiff_t>(given));
  result.insert(result.end(), name.begin(), name.end());
  return result;
}

SearchPath after_use(const ast::Use& use) {
  SearchPath path;
  // With only a database, the schema is not known; names then match by their endings.
  if (use.use == ast::UseKind::kDatabase) return path;
  for (const ast::Path name : use.names) {
    if (!name.empty() && !name.front().name.text().starts_with('$')) path.push_back(name_of(name));
  }
  return path;
}

/// The name that ALTER TABLE ... RENAME TO gives.
std::optional<QualifiedName> new_name_of(const Step& step) {
  const auto* const alter = step.statement().as<ast::AlterTable>();
  if (alter == nullptr) return std::nullopt;
  const auto rename =
      std::ranges::find(alter->actions, ast::AlterKind::kRenameTable, &ast::AlterAction::kind);
  if (rename == alter->actions.end() || rename->new_name.empty()) return std::nullopt;
  QualifiedName qualifier = name_of(alter->name);
  qualifier.pop_back();
  return with_qualifier(qualifier, name_of(rename->new_name));
}

std::vector<Name> folders_of(std::string_view path) {
  std::vector<Name> folders;
  for (const std::string_view folder : split(parent_path(path), '/')) folders.push_back(Name(folder).lower());
  return folders;
}

bool creates(const Step& step) {
  const Effect effect = step.summary().effect;
  return effect == Effect::kQuery || effect == Effect::kDeclare || effect == Effect::kDefine ||
         new_name_of(step);
}

bool makes_version(const Step& step) { return creates(step) || step.summary().effect == Effect::kAlter; }

bool reads_rows(const Step& step) {
  const Effect effect = step.summary().effect;
  return effect == Effect::kQuery || effect == Effect::kDefine ||
         (effect == Effect::kFeed && !step.summary().tables.empty());
}

bool is_unfollowed_script(const Step& step) {
  return step.summary().effect == Effect::kNone && step.statement().kind == ast::StatementKind::kUnfollowed;
}

/// All that a directory takes from a statement.
auto shape_of(const Step& step) {
  const semantic::StatementSummary& summary = step.summary();
  const auto* const use = step.statement().as<ast::Use>();
  return std::tuple(summary.effect, summary.target.transform([](const auto& name) { return name.parts; }),
                    summary.temporary, step.is_view(), reads_rows(step), is_unfollowed_script(step),
                    new_name_of(step), use == nullptr ? std::nullopt : std::optional(after_use(*use)));
}

const std::string& path_of(const PlainFilePtr& file) { return file->source->path(); }

/// `intake.parcels` is not the table that `create table parcels` makes, which is in the default schema.
bool is_in_other_schema(const PlainRelation& relation, const QualifiedName& name) {
  constexpr auto kDefaultSchemas = std::to_array<std::string_view>({"default", "main", "memory", "public"});
  return !relation.is_named_after_file && relation.qualified.size() == 1 && name.size() > 1 &&
         !std::ranges::contains(kDefaultSchemas, name[name.size() - 2].text());
}

}  // namespace

bool Step::is_view() const {
  const auto* const create = statement().as<ast::CreateTable>();
  return summary().effect == Effect::kQuery ||
         (create != nullptr && create->form != ast::RelationForm::kTable);
}

bool has_same_shape(const PlainFile& left, const PlainFile& right) {
  if (left.summaries.size() != right.summaries.size()) return false;
  for (std::uint32_t position = 0; position < left.summaries.size(); ++position) {
    if (shape_of({&left, position}) != shape_of({&right, position})) return false;
  }
  return true;
}

Directory::Directory(std::vector<PlainFilePtr> files)
    : files_(std::move(files)), shapes_(std::make_shared<Shapes>()) {
  for (const PlainFilePtr& file : files_) add_steps(*file);
  for (StepIndex index = 0; index < steps_.size(); ++index) {
    const semantic::StatementSummary& summary = steps_[index].summary();
    shapes_->declares_tables = shapes_->declares_tables || summary.effect == Effect::kDeclare;
    if (!summary.target || !creates(steps_[index])) continue;
    add_created_relation(index, new_name_of(steps_[index]).value_or(summary.target->parts),
                         summary.temporary);
  }
  add_file_models();
  for (StepIndex index = 0; index < steps_.size(); ++index) add_changed_relation(index);
  for (PlainRelation& relation : shapes_->relations) settle_versions(relation);
  assign_ids();
}

Directory::Directory(const Directory& earlier, std::span<const PlainFilePtr> edited)
    : files_(earlier.files_), steps_(earlier.steps_), shapes_(earlier.shapes_) {
  for (const PlainFilePtr& file : edited) {
    *std::ranges::lower_bound(files_, path_of(file), {}, path_of) = file;
    for (const StepIndex index : earlier.steps_in(path_of(file))) steps_[index].file = file.get();
  }
}

std::ranges::iota_view<StepIndex, StepIndex> Directory::steps_in(std::string_view path) const {
  const auto [first, last] = std::ranges::equal_range(
      steps_, path, {}, [](const Step& step) { return std::string_view(step.file->source->path()); });
  return std::views::iota(static_cast<StepIndex>(first - steps_.begin()),
                          static_cast<StepIndex>(last - steps_.begin()));
}

void Directory::add_steps(const PlainFile& file) {
  for (const Name folder : folders_of(file.source->path())) {
    if (shapes_->folders.insert(folder).second) shapes_->folders_fingerprint += folder.hash();
  }
  auto search_path = std::make_shared<const SearchPath>();
  for (std::uint32_t position = 0; position < file.summaries.size(); ++position) {
    if (const auto* const use = file.statements[position]->as<ast::Use>()) {
      search_path = std::make_shared<const SearchPath>(after_use(*use));
    }
    steps_.push_back({&file, position, search_path});
  }
}

/// A file's only bare query is a model. So is a script that we do not follow, which keeps the gap in view.
void Directory::add_file_models() {
  std::vector<StepIndex> queries;
  std::vector<std::string_view> paths;
  for (StepIndex first = 0; first < steps_.size(); first += steps_[first].file->summaries.size()) {
    const std::span<const Step> steps =
        std::span(steps_).subspan(first, steps_[first].file->summaries.size());
    const std::string& path = steps.front().file->source->path();
    const auto is_query = [](const Step& step) { return step.summary().effect == Effect::kQuery; };
    if (std::ranges::count_if(steps, is_query) == 1) {
      queries.push_back(first + std::ranges::find_if(steps, is_query)->position);
      paths.push_back(path);
    }
    if (const auto script = std::ranges::find_if(steps, is_unfollowed_script); script != steps.end()) {
      // Not listed by name, since nothing can read it.
      shapes_->relations.push_back(
          {.name = Name(file_stem(path)), .qualified = {Name(path)}, .is_model = true});
      attach(first + script->position, static_cast<PlainRelationIndex>(shapes_->relations.size() - 1));
    }
  }
  const std::vector<std::vector<Name>> names = name_file_models(paths);
  for (std::size_t index = 0; index < queries.size(); ++index) {
    attach(queries[index], add_relation({.name = names[index].back(),
                                         .qualified = project::qualified_name(names[index]),
                                         .is_named_after_file = true,
                                         .folders = folders_of(paths[index])}));
  }
}

void Directory::add_created_relation(StepIndex step, std::span<const Name> parts, bool is_temporary) {
  const SearchPath& search_path = *steps_[step].search_path;
  PlainRelation created{.name = parts.back(),
                        .qualified = project::qualified_name(parts),
                        .owner = is_temporary ? Name(steps_[step].file->source->path()) : Name()};
  if (!is_temporary && !search_path.empty())
    created.qualified = with_qualifier(search_path.front(), created.qualified);
  for (const PlainRelationIndex index : named(created.qualified.back())) {
    if (shapes_->relations[index].qualified == created.qualified &&
        shapes_->relations[index].owner == created.owner) {
      attach(step, index);
      return;
    }
  }
  attach(step, add_relation(std::move(created)));
}

void Directory::add_changed_relation(StepIndex step) {
  const semantic::StatementSummary& summary = steps_[step].summary();
  if (!summary.target || (summary.effect != Effect::kFeed && summary.effect != Effect::kAlter)) return;
  const TableMatch match = match_name(&steps_[step], project::qualified_name(summary.target->parts));
  if (const std::optional<PlainRelationIndex> renamed = steps_[step].relation) {
    if (match.relation != renamed) shapes_->relations[*renamed].renamed_from = match.relation;
  } else if (match.relation) {
    attach(step, *match.relation);
  } else {
    add_created_relation(step, summary.target->parts, false);
  }
}

void Directory::settle_versions(PlainRelation& relation) {
  std::ranges::sort(relation.steps);
  std::vector<StepIndex>& versions = relation.final_versions;
  std::vector<StepIndex> foreign_alters;
  for (const StepIndex step : relation.steps) {
    if (!makes_version(steps_[step])) continue;
    relation.versions.push_back(step);
    if (!versions.empty() && steps_[versions.back()].file == steps_[step].file) {
      versions.back() = step;
    } else {
      (creates(steps_[step]) ? versions : foreign_alters).push_back(step);
    }
  }
  for (const StepIndex alter : foreign_alters)
    shapes_->altered_versions[alter] = std::exchange(versions, {alter});
}

void Directory::assign_ids() {
  StringMap<std::size_t> uses;
  for (PlainRelation& relation : shapes_->relations) {
    std::string id = (relation.is_model ? "model." : "table.") + project::dotted(relation.qualified);
    if (!relation.owner.empty()) id += "@" + relation.owner.str();
    if (const std::size_t use = ++uses[id]; use > 1) id += "#" + std::to_string(use);
    relation.id = Name(id);
  }
}

PlainRelationIndex Directory::add_relation(PlainRelation relation) {
  const auto index = static_cast<PlainRelationIndex>(shapes_->relations.size());
  shapes_->by_last_part[relation.qualified.back()].push_back(index);
  shapes_->relations.push_back(std::move(relation));
  return index;
}

void Directory::attach(StepIndex step, PlainRelationIndex relation) {
  steps_[step].relation = relation;
  shapes_->relations[relation].steps.push_back(step);
  if (reads_rows(steps_[step])) shapes_->relations[relation].is_model = true;
}

std::span<const PlainRelationIndex> Directory::named(Name last_part) const {
  const auto found = shapes_->by_last_part.find(last_part);
  return found == shapes_->by_last_part.end() ? std::span<const PlainRelationIndex>() : found->second;
}

/// Where folders stand for schemas, `sales.orders` does not mean `support/orders.sql`.
bool Directory::is_in_other_folder(const PlainRelation& relation, const QualifiedName& name) const {
  if (relation.folders.empty() || name.size() < 2) return false;
  const Name schema = name[name.size() - 2];
  return shapes_->folders.contains(schema) && !std::ranges::contains(relation.folders, schema);
}

TableMatch Directory::match_name(const Step* reader, const QualifiedName& name) const {
  const std::span<const PlainRelationIndex> candidates = named(name.back());
  const auto only = [&](const auto& fits) -> std::optional<PlainRelationIndex> {
    const auto fitting = [&](PlainRelationIndex index) { return fits(shapes_->relations[index]); };
    if (std::ranges::count_if(candidates, fitting) != 1) return std::nullopt;
    return *std::ranges::find_if(candidates, fitting);
  };
  const auto exactly = [&](const QualifiedName& wanted) {
    return only([&](const PlainRelation& relation) {
      return relation.owner.empty() && relation.qualified == wanted;
    });
  };
  const auto ending_like = [&](const QualifiedName& wanted) {
    return only([&](const PlainRelation& relation) {
      return relation.owner.empty() && project::are_compatible(relation.qualified, wanted) &&
             !is_in_other_folder(relation, wanted) && !is_in_other_schema(relation, name);
    });
  };

  if (reader != nullptr) {
    const auto temporary = only([&](const PlainRelation& relation) {
      return !relation.owner.empty() && relation.owner == reader->file->source->path() &&
             relation.qualified == name && steps_[relation.steps.front()].position < reader->position;
    });
    if (temporary) return {temporary, true};
    for (const QualifiedName& qualifier : *reader->search_path) {
      if (const auto found = exactly(with_qualifier(qualifier, name))) return {found, true};
    }
    for (const QualifiedName& qualifier : *reader->search_path) {
      if (const auto found = ending_like(with_qualifier(qualifier, name))) return {found};
    }
  }
  if (const auto found = exactly(name)) return {found, true};
  return {ending_like(name)};
}

std::vector<StepIndex> Directory::versions_seen(StepIndex reader, const PlainRelation& relation) const {
  if (steps_[reader].summary().effect == Effect::kAlter &&
      std::ranges::binary_search(relation.steps, reader)) {
    if (const auto found = shapes_->altered_versions.find(reader); found != shapes_->altered_versions.end())
      return found->second;
  }
  const auto later = std::ranges::lower_bound(relation.versions, reader);
  if (later != relation.versions.begin() && steps_[later[-1]].file == steps_[reader].file) return {later[-1]};
  std::vector<StepIndex> versions = relation.final_versions;
  std::erase(versions, reader);
  return versions;
}

TableMatch Directory::find_table(StepIndex reader, std::span<const Name> parts) const {
  TableMatch match = match_name(&steps_[reader], project::qualified_name(parts));
  if (match.relation) match.versions = versions_seen(reader, shapes_->relations[*match.relation]);
  return match;
}

TableMatch Directory::find_table(std::span<const Name> parts) const {
  TableMatch match = match_name(nullptr, project::qualified_name(parts));
  if (match.relation) match.versions = shapes_->relations[*match.relation].final_versions;
  return match;
}

std::vector<Name> Directory::table_names() const {
  return std::ranges::to<std::vector>(std::views::keys(shapes_->by_last_part));
}

}  // namespace headwater::plain
