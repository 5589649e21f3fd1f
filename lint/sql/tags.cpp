#include "lint/sql/tags.h"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "project/lint_settings.h"
#include "project/project.h"

namespace headwater::lint {
namespace {

using ast::ExprKind;
using semantic::ColumnTag;

bool is_test(const Expression& value) {
  return value.kind != ExprKind::kColumnRef && value.kind != ExprKind::kCast &&
         value.kind != ExprKind::kCase && value.kind != ExprKind::kSubquery &&
         (value.type.kind() == semantic::TypeKind::kBoolean || is_comparison(value) ||
          value.kind == ExprKind::kQuantified || value.kind == ExprKind::kBetween);
}

/// Looks for a way from an output column to one tagged column, on which nothing clears the tag.
class OpenWay {
 public:
  OpenWay(const Statement& statement, const semantic::ColumnSource& tagged, std::span<const Name> clearing)
      : statement_(statement), tagged_(tagged), clearing_(clearing) {}

  /// Also true where the way is lost, as in a PIVOT or an UNNEST.
  bool from_output(const Query& query, std::size_t position, int depth = 0) {
    if (query.kind == ast::QueryKind::kValues || !visited_.emplace(&query, position).second) return false;
    if (depth > kMaxFollowedDepth || position >= query.columns.size()) return true;
    if (!query.arms.empty()) {
      return std::ranges::any_of(query.arms, [&](Index index) {
        const Query& arm = statement_.detail.queries[index];
        if (!query.by_name) return from_output(arm, position, depth + 1);
        const std::optional<std::size_t> named =
            statement_.position_in(arm, statement_.name_of(query.columns[position]));
        return named ? from_output(arm, *named, depth + 1) : arm.open;
      });
    }
    const Output output = statement_.output_of(query, position);
    if (output.expression != kNone) return from_value(statement_.expression(output.expression), depth);
    return !output.column || from_column(output.column->source, query.columns[position], depth);
  }

 private:
  bool from_value(const Expression& value, int depth) {
    if (is_test(value) || (value.kind == ExprKind::kCall && std::ranges::contains(clearing_, value.name)))
      return false;
    if (value.kind == ExprKind::kColumnRef)
      return value.definition == kNone || from_column(value.source, value.definition, depth);
    if (value.kind == ExprKind::kUnknown || value.kind == ExprKind::kStar) return true;
    if (value.query != kNone) {
      const Query& subquery = statement_.detail.queries[value.query];
      for (std::size_t position = 0; position < subquery.columns.size(); ++position) {
        if (from_output(subquery, position, depth + 1)) return true;
      }
      return subquery.open;
    }
    const std::span<const Index> arguments =
        std::span(value.children).first(value.children.size() - value.partition_keys - value.order_keys);
    return std::ranges::any_of(arguments,
                               [&](Index each) { return from_value(statement_.expression(each), depth); });
  }

  bool from_column(Index source, Index index, int depth) {
    if (source != kNone && statement_.detail.sources[source].query != kNone) {
      const Detail::Source& record = statement_.detail.sources[source];
      const auto found = std::ranges::find(record.columns, index);
      if (found != record.columns.end()) {
        return from_output(statement_.detail.queries[record.query],
                           static_cast<std::size_t>(found - record.columns.begin()), depth + 1);
      }
    }
    const Detail::Definition& definition = statement_.detail.definitions[index];
    if (definition.kind == Detail::Definition::Kind::kTableColumn)
      return definition.relation == tagged_.relation && definition.name.lower() == tagged_.column.lower();
    if (definition.expression == kNone || depth > kMaxFollowedDepth) return true;
    return visited_.emplace(nullptr, index).second &&
           from_value(statement_.expression(definition.expression), depth + 1);
  }

  const Statement& statement_;
  const semantic::ColumnSource& tagged_;
  std::span<const Name> clearing_;
  std::set<std::pair<const Query*, std::size_t>> visited_;  ///< Outputs, and with no query select aliases.
};

std::span<const Name> clearing_functions(const project::LintSettings& settings, Name tag) {
  const auto policy = std::ranges::find(settings.tags, tag, &project::TagPolicy::tag);
  return policy == settings.tags.end() ? std::span<const Name>() : policy->cleared_by;
}

}  // namespace

std::vector<ColumnTag> inherited_tags(const Statement& statement, Name own_table) {
  std::vector<ColumnTag> tags;
  const auto has_tags = [](const TableLookup& each) {
    return each.answer.schema && !each.answer.schema->tags.empty();
  };
  if (statement.detail.result == kNone || std::ranges::none_of(statement.lookups, has_tags)) return tags;

  const Query& result = statement.detail.queries[statement.detail.result];
  for (std::size_t position = 0; position < statement.bound.columns.size(); ++position) {
    const Name column = statement.bound.schema->columns[position].name.lower();
    for (const semantic::ColumnSource& source : statement.bound.columns[position].sources) {
      const semantic::Schema* const schema = statement.schema_of(source.relation);
      if (source.via > semantic::Via::kAggregation || source.relation == own_table || schema == nullptr)
        continue;
      for (const ColumnTag& tag :
           std::ranges::equal_range(schema->tags, source.column.lower(), std::less<>(), &ColumnTag::column)) {
        const std::span<const Name> clearing = clearing_functions(*statement.project.settings.lint, tag.tag);
        if (source.via == semantic::Via::kIdentity ||
            OpenWay(statement, source, clearing).from_output(result, position))
          tags.push_back({column, tag.tag, source.relation, tag.column});
      }
    }
  }
  sort_tags(tags);
  return tags;
}

void sort_tags(std::vector<ColumnTag>& tags) {
  const auto key = [](const ColumnTag& tag) { return std::tuple(tag.column.text(), tag.tag.text()); };
  std::ranges::stable_sort(tags, {}, key);
  tags.erase(std::ranges::unique(tags, {}, key).begin(), tags.end());
}

}  // namespace headwater::lint
