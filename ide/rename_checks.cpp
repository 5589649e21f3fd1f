#include "ide/rename_checks.h"

#include <algorithm>
#include <map>

#include "base/format.h"
#include "base/text.h"
#include "ide/navigation.h"

namespace headwater::ide {

std::string refusal_text(std::string_view old_name, Obstacles obstacles) {
  const auto line_of = [](const Obstacle& obstacle) {
    return std::pair(std::string_view(obstacle.location.file->path()), obstacle.location.start().line);
  };
  std::ranges::stable_sort(obstacles, {}, line_of);
  obstacles.erase(std::ranges::unique(obstacles, {}, line_of).begin(), obstacles.end());
  std::string text = formatted("cannot rename `{}`:", old_name);
  for (const auto& [location, why] : obstacles)
    text += formatted("\n{}:{}:{}: {}", location.file->path(), location.start().line, location.start().column,
                      why);
  return text;
}

Obstacle left_behind(const Location& use, std::string_view where) {
  return {use, formatted("the name stands {}", where)};
}

void find_packaged_edits(const Analysis& analysis, std::span<const TextEdit> edits, Obstacles& obstacles) {
  for (const TextEdit& edit : edits) {
    if (analysis.project().installed_package_of(edit.location.file->path()) != nullptr)
      obstacles.push_back({edit.location, "this belongs to an installed package"});
  }
}

void find_collisions(const Usages& usages, Name new_name, Obstacles& obstacles) {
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
    // A column that a star brings is written elsewhere.
    Span span = query == tree.queries.end() ? statement->span : query->span;
    for (const resolved::DefinitionId index : query == tree.queries.end() ? tables : query->columns) {
      if (tree[index].name.lower() == new_name.lower() && !tree[index].span.empty()) span = tree[index].span;
    }
    obstacles.push_back(
        {origin_of(*statement, span).location, formatted("this query already has a `{}`", new_name.text())});
  }
}

void find_new_findings(const Analysis& before, const Analysis& after, const Changes& changes, Name old_name,
                       Obstacles& obstacles) {
  for (const Diagnostic& finding : added_findings(before.snapshot(), after.snapshot(), changes.moves)) {
    if (finding.is_error() || !find_word(finding.message, old_name.text()).empty())
      obstacles.push_back(
          {finding.location, formatted("it would cause {}: {}", finding.is_error() ? "an error" : "a warning",
                                       finding.message)});
  }
}

}  // namespace headwater::ide
