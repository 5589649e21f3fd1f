#include "ide/usages.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "project/scan.h"

namespace headwater::ide {
namespace {

using Kind = resolved::Definition::Kind;
using IsSeed = std::function<bool(const Local&)>;

bool is_same_column(const lineage::ColumnName& left, const lineage::ColumnName& right) {
  return left.relation == right.relation && left.column.lower() == right.column.lower();
}

void add_stored(Usages& usages, const lineage::ColumnName& column) {
  const auto is_it = [&](const lineage::ColumnName& other) { return is_same_column(other, column); };
  if (!column.relation.empty() && std::ranges::none_of(usages.stored, is_it)) usages.stored.push_back(column);
}

IsSeed reads(lineage::ColumnName column) {
  return [column](const Local& local) {
    const resolved::Definition& definition = local.definition();
    return definition.kind == Kind::kTableColumn &&
           is_same_column({definition.relation, definition.name}, column);
  };
}

/// A template's text may be printed more than once, and in each state of a model.
IsSeed is_written_with(const Local& origin) {
  const Span written = origin_of(*origin.statement, origin.definition().span).location.span;
  return [origin, written](const Local& local) {
    const resolved::Definition& definition = local.definition();
    return definition.kind == origin.definition().kind && definition.name == origin.definition().name &&
           !definition.span.empty() && origin_of(*local.statement, definition.span).location.span == written;
  };
}

std::vector<bool> members_of(const InspectedStatement& statement, const IsSeed& is_seed) {
  const resolved::Tree& tree = tree_of(statement);
  const std::vector<resolved::DefinitionId> passed = passed_definitions(tree, Follow::kName);
  std::vector<bool> has(passed.size());
  for (const resolved::DefinitionId index : ids_of(tree.definitions))
    has[index.index()] = is_seed({&statement, index});
  for (bool grew = true; std::exchange(grew, false);) {
    for (const resolved::DefinitionId index : ids_of(tree.definitions)) {
      if (!has[index.index()] && passed[index.index()] && has[passed[index.index()].index()])
        has[index.index()] = grew = true;
    }
  }
  return has;
}

/// The columns of CREATE TABLE and ALTER TABLE.
void add_declared(Usages& usages, const InspectedStatement& statement, const std::vector<bool>& has) {
  const std::vector<semantic::Column>& stored = statement.bound->schema->columns;
  for (const resolved::DefinitionId index : ids_of(tree_of(statement).definitions)) {
    const Name name = tree_of(statement)[index].name;
    if (has[index.index()] && !statement.relation.empty() &&
        std::ranges::contains(stored, name, &semantic::Column::name))
      add_stored(usages, {statement.relation, name});
  }
}

void add_statement(Usages& usages, const InspectedStatement& statement, const IsSeed& is_seed) {
  const resolved::Tree& tree = tree_of(statement);
  std::vector<bool> has = members_of(statement, is_seed);
  for (const resolved::Use& use : tree.uses) {
    if (!has[use.definition.index()]) continue;
    // What a test's macro makes of the column is written nowhere in the YAML.
    Origin origin = origin_of(statement, use.span);
    if (origin.is_exact || !project::is_yaml_path(origin.location.file->path()))
      usages.occurrences.push_back(std::move(origin));
  }
  for (const resolved::DefinitionId index : ids_of(tree.definitions)) {
    const resolved::Definition& definition = tree[index];
    if (has[index.index()] && definition.kind != Kind::kTableColumn && !definition.span.empty() &&
        is_seed({&statement, index}))
      usages.occurrences.push_back(origin_of(statement, definition.span));
  }
  if (statement.names_columns && tree.result) {
    const std::vector<resolved::DefinitionId>& outputs = tree[tree.result].columns;
    const std::vector<semantic::Column>& stored = statement.bound->schema->columns;
    for (std::size_t position = 0; position < std::min(outputs.size(), stored.size()); ++position) {
      if (has[outputs[position].index()] &&
          tree[outputs[position]].name.lower() == stored[position].name.lower())
        add_stored(usages, {statement.relation, stored[position].name});
    }
  }
  if (!tree.result) add_declared(usages, statement, has);
  usages.members.push_back({&statement, std::move(has)});
}

void add_file(Usages& usages, const engine::Inspection& file, const IsSeed& is_seed) {
  if (!std::ranges::contains(usages.files, &file)) usages.files.push_back(&file);
  for (const InspectedStatement& statement : file.statements) add_statement(usages, statement, is_seed);
}

/// A star over an open relation passes on a column that neither of them lists.
void add_star_passes(Usages& usages, const engine::Inspection& file, const lineage::ColumnName& column) {
  for (const InspectedStatement& statement : file.statements) {
    const auto passes_it = [&](const semantic::StarPass& pass) {
      return pass.relation == column.relation && pass.source_of(column.column) == column.column;
    };
    const auto lists_it = [&](const semantic::Column& listed) {
      return listed.name.lower() == column.column.lower();
    };
    if (statement.names_columns && std::ranges::any_of(statement.bound->passes, passes_it) &&
        std::ranges::none_of(statement.bound->schema->columns, lists_it))
      add_stored(usages, {statement.relation, column.column});
  }
}

}  // namespace

Usages usages_of(Analysis& analysis, const Column& origin) {
  Usages usages;
  if (const Local* const local = std::get_if<Local>(&origin)) {
    const SourceFilePtr file = origin_of(*local->statement, local->definition().span).location.file;
    add_file(usages, analysis.inspect(analysis.file(file->path())), is_written_with(*local));
  } else {
    usages.stored.push_back(std::get<lineage::ColumnName>(origin));
  }
  for (std::size_t next = 0; next < usages.stored.size(); ++next) {
    const lineage::ColumnName column = usages.stored[next];
    for (const engine::Inspection* const user : analysis.inspect_users_of(column.relation)) {
      add_file(usages, *user, reads(column));
      add_star_passes(usages, *user, column);
    }
  }
  return usages;
}

Usages usages_in_file(const engine::Inspection& file, const Local& member) {
  const std::vector<resolved::DefinitionId> passed =
      passed_definitions(tree_of(*member.statement), Follow::kName);
  Local first = member;
  for (std::size_t steps = 0; steps < passed.size() && passed[first.id.index()]; ++steps)
    first.id = passed[first.id.index()];
  const resolved::Definition& definition = first.definition();
  Usages usages;
  add_file(usages, file,
           definition.kind == Kind::kTableColumn ? reads({definition.relation, definition.name})
                                                 : is_written_with(first));
  return usages;
}

}  // namespace headwater::ide
