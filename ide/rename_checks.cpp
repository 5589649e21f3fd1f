#include "ide/rename_checks.h"

#include <algorithm>
#include <map>

#include "base/format.h"
#include "base/text.h"
#include "ide/navigation.h"

namespace headwater::ide {
namespace {

Refusal find_unwritten_use(const Usages& usages, Name name) {
  for (const Origin& occurrence : usages.occurrences) {
    if (!occurrence.is_exact)
      return formatted("the template prints the name at {}", describe_place(occurrence.location));
    const Location& use = occurrence.location;
    if (!to_lower(use.text()).contains(name.lower().text()))
      return formatted("what stands at {} finds the column by its name", describe_place(use));
  }
  return std::nullopt;
}

Refusal find_opaque_reader(Analysis& analysis, const Usages& usages) {
  for (const lineage::RelationPtr& reader : analysis.snapshot().relations) {
    const auto is_read = [&](const lineage::ColumnName& column) {
      return reader->id == column.relation || std::ranges::contains(reader->depends_on, column.relation);
    };
    if (!reader->location.file || reader->is_declared || std::ranges::none_of(usages.stored, is_read))
      continue;
    const bool has_gap = std::ranges::any_of(
        reader->feeds, [](const lineage::Feed& feed) { return feed.statement->gap.has_value(); });
    if (reader->status == lineage::Status::kPartial || has_gap) {
      return formatted("`{}` at {} is only partly analysed, and may use the name", reader->name.text(),
                       describe_place(declaration_of(*reader)));
    }
  }
  return std::nullopt;
}

}  // namespace

std::string describe_place(const Location& location) {
  return formatted("{}:{}:{}", location.file->path(), location.start().line, location.start().column);
}

Refusal find_unreached_use(Analysis& analysis, const Usages& usages, Name old_name,
                           std::span<const TextEdit> edits) {
  if (Refusal refusal = find_unwritten_use(usages, old_name)) return refusal;
  if (Refusal refusal = find_opaque_reader(analysis, usages)) return refusal;
  for (const TextEdit& edit : edits) {
    if (analysis.project().installed_package_of(edit.location.file->path()) != nullptr)
      return formatted("{} belongs to an installed package", describe_place(edit.location));
  }
  return std::nullopt;
}

Refusal find_collision(const Usages& usages, Name new_name) {
  for (const auto& [statement, has] : usages.members) {
    const resolved::Tree& tree = tree_of(*statement);
    const auto collides = [&](const auto& group) {
      const auto is_member = [&](resolved::DefinitionId index) { return has[index.index()]; };
      const auto is_rival = [&](resolved::DefinitionId index) {
        return !has[index.index()] && tree[index].name.lower() == new_name.lower();
      };
      return std::ranges::any_of(group, is_member) && std::ranges::any_of(group, is_rival);
    };
    std::vector<resolved::DefinitionId> tables;
    for (const resolved::DefinitionId index : ids_of(tree.definitions)) {
      if (!Local{statement, index}.is_column() && tree[index].kind != resolved::Definition::Kind::kFunction)
        tables.push_back(index);
    }
    const auto query = std::ranges::find_if(tree.queries, collides, &resolved::Query::columns);
    if (query == tree.queries.end() && !collides(tables)) continue;
    const Span span = query == tree.queries.end() ? statement->span : query->span;
    return formatted("the query at {} already has a `{}`",
                     describe_place(origin_of(*statement, span).location), new_name.text());
  }
  return std::nullopt;
}

Refusal find_new_error(const Analysis& before, const Analysis& after) {
  std::map<std::pair<std::string, std::uint32_t>, int> old_errors;
  for (const Diagnostic& diagnostic : before.snapshot().diagnostics) {
    if (diagnostic.is_error())
      ++old_errors[{diagnostic.location.file->path(), diagnostic.location.start().line}];
  }
  for (const Diagnostic& diagnostic : after.snapshot().diagnostics) {
    if (diagnostic.is_error() &&
        --old_errors[{diagnostic.location.file->path(), diagnostic.location.start().line}] < 0)
      return formatted("it would cause an error at {}: {}", describe_place(diagnostic.location),
                       diagnostic.message);
  }
  return std::nullopt;
}

}  // namespace headwater::ide
