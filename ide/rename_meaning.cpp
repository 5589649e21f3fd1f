// Compares each statement with itself after a rename. The binder numbers what it records in the order in
// which it meets it, and a rename changes no structure. So where the names bind alike, the two records are
// equal but for names and places.

#include <algorithm>
#include <map>
#include <tuple>

#include "base/format.h"
#include "ide/rename_checks.h"

namespace headwater::ide {
namespace {

/// Where the first of `before` stands that differs from its twin in `key`. `whole` if only their number does.
template <typename Item>
std::optional<Span> first_difference(const std::vector<Item>& before, const std::vector<Item>& after,
                                     Span whole, const auto& key) {
  const auto [left, right] = std::ranges::mismatch(before, after, {}, key, key);
  if (left != before.end()) return left->span.empty() ? whole : left->span;
  return right == after.end() ? std::nullopt : std::optional(whole);
}

std::optional<Span> find_rebinding(const resolved::Tree& before, const resolved::Tree& after, Span whole) {
  const auto of_expression = [](const resolved::Expression& expression) {
    return std::tuple(expression.kind, expression.definition, expression.source,
                      std::ranges::to<std::vector>(expression.children));
  };
  const auto of_query = [](const resolved::Query& query) {
    std::size_t joined_columns = 0;
    for (const resolved::Join& join : query.joins) joined_columns += join.using_columns.size();
    return std::tuple(query.columns, query.group_keys, query.order_keys, joined_columns);
  };
  return first_difference(before.uses, after.uses, whole, &resolved::Use::definition)
      .or_else([&] { return first_difference(before.expressions, after.expressions, whole, of_expression); })
      .or_else([&] { return first_difference(before.queries, after.queries, whole, of_query); })
      .or_else([&] {
        return first_difference(before.definitions, after.definitions, whole, &resolved::Definition::kind);
      });
}

using Refusal = std::optional<Obstacle>;

class Comparison {
 public:
  Comparison(const Usages& usages, Name old_name, const InspectedStatement& before,
             const InspectedStatement& after)
      : usages_(usages),
        old_name_(old_name),
        before_(before),
        after_(after),
        is_member_(tree().definitions.size()) {}

  void add_members(const std::vector<bool>& has) {
    for (std::size_t index = 0; index < has.size(); ++index)
      is_member_[index] = is_member_[index] || has[index];
  }

  Refusal find() const {
    if (const std::optional<Span> span = find_rebinding(tree(), tree_of(after_), before_.span))
      return at(*span, "this would mean other columns");
    for (const auto check : {&Comparison::find_name_as_data, &Comparison::find_foreign_column,
                             &Comparison::find_renamed_output}) {
      if (Refusal refusal = (this->*check)()) return refusal;
    }
    return std::nullopt;
  }

 private:
  const resolved::Tree& tree() const { return tree_of(before_); }
  Obstacle at(Span span, std::string why) const {
    return {origin_of(before_, span).location, std::move(why)};
  }

  /// A generic test may print the names of its model's columns, and follows them by itself.
  Refusal find_name_as_data() const {
    if (before_.role == engine::Role::kTest &&
        project::is_yaml_path(origin_of(before_, before_.span).location.file->path()))
      return std::nullopt;
    const auto is_member = [&](resolved::DefinitionId index) -> bool { return is_member_[index.index()]; };
    // A struct's type holds the names of its fields.
    std::optional<Span> span = first_difference(tree().expressions, tree_of(after_).expressions, before_.span,
                                                &resolved::Expression::type);
    // A template may print the name as a column and as a label.
    if (!span)
      span = first_difference(tree().expressions, tree_of(after_).expressions, before_.span,
                              &resolved::Expression::literal);
    if (!span && std::ranges::any_of(tree().spelled_columns, is_member)) span = before_.span;
    if (!span) return std::nullopt;
    return at(*span, "this query makes the name a value, as a label or the key of a field");
  }

  /// An open table seems to have any name, so renaming what USING or BY NAME matches with it gives no error.
  Refusal find_foreign_column() const {
    for (const resolved::DefinitionId index : ids_of(tree().definitions)) {
      const resolved::Definition& column = tree()[index];
      if (column.kind == resolved::Definition::Kind::kTableColumn && !is_member_[index.index()] &&
          column.name != tree_of(after_)[index].name)
        return at(before_.span,
                  formatted("this query also reads the name from `{}`", column.relation.text()));
    }
    for (const resolved::Query& query : tree().queries) {
      const auto is_open = [&](resolved::QueryId arm) { return tree()[arm].open; };
      const auto has_member = [&](resolved::QueryId arm) {
        return std::ranges::any_of(tree()[arm].columns, [&](resolved::DefinitionId index) -> bool {
          return is_member_[index.index()];
        });
      };
      const auto may_have_namesake = [&](resolved::QueryId arm) { return is_open(arm) && !has_member(arm); };
      if (query.by_name && std::ranges::any_of(query.arms, has_member) &&
          std::ranges::any_of(query.arms, may_have_namesake))
        return at(query.span, "this query matches columns by name, and not all of them are known");
    }
    return std::nullopt;
  }

  /// An engine may name a column after the expression that computes it. Nothing reads those of a test in
  /// YAML.
  Refusal find_renamed_output() const {
    if (before_.role == engine::Role::kTest && !before_.names_columns) return std::nullopt;
    const auto is_renamed_on_purpose = [&](Name name) {
      return name.lower() == old_name_.lower() &&
             (before_.relation.empty() ||
              std::ranges::contains(usages_.stored, before_.relation, &lineage::ColumnName::relation));
    };
    const auto is_kept_by_mistake = [&](std::size_t position) {
      return tree().result && position < tree()[tree().result].columns.size() &&
             is_member_[tree()[tree().result].columns[position].index()] && before_.names_columns;
    };
    const std::vector<semantic::Column>& columns = before_.bound->schema->columns;
    const std::vector<semantic::Column>& later = after_.bound->schema->columns;
    for (std::size_t position = 0; position < columns.size(); ++position) {
      const Name name = columns[position].name;
      if (position < later.size() && name == later[position].name && name.lower() == old_name_.lower() &&
          is_kept_by_mistake(position))
        return at(before_.bound->columns[position].span, "the template prints the name");
      if (position >= later.size() || (name != later[position].name && !is_renamed_on_purpose(name))) {
        return at(
            before_.bound->columns[position].span,
            formatted("the column `{}` would change its name too; give it an alias first", name.text()));
      }
    }
    return std::nullopt;
  }

  const Usages& usages_;
  Name old_name_;
  const InspectedStatement& before_;
  const InspectedStatement& after_;
  std::vector<bool> is_member_;
};

}  // namespace

void find_changed_meanings(const Usages& usages, Name old_name, Analysis& after, Obstacles& obstacles) {
  std::multimap<const InspectedStatement*, const std::vector<bool>*> members;
  for (const Usages::Members& each : usages.members) members.emplace(each.statement, &each.has);
  for (const engine::Inspection* const file : usages.files) {
    const std::vector<InspectedStatement>& later = after.inspect(after.file(file->file->path())).statements;
    if (later.size() != file->statements.size()) {
      obstacles.push_back({{file->file}, "this file would be read in another way"});
      continue;
    }
    for (std::size_t index = 0; index < later.size(); ++index) {
      const InspectedStatement& statement = file->statements[index];
      Comparison comparison(usages, old_name, statement, later[index]);
      for (auto [each, end] = members.equal_range(&statement); each != end; ++each)
        comparison.add_members(*each->second);
      if (Refusal refusal = comparison.find()) obstacles.push_back(std::move(*refusal));
    }
  }
}

}  // namespace headwater::ide
