#include "frontends/dbt/consumers/semantic_nodes.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/consumers/yaml_map.h"
#include "frontends/dbt/render/adapter.h"
#include "frontends/dbt/render/render.h"

namespace headwater::dbt {
namespace {

/// `select expression from table`. With `is_name`, the text is the element's name too, which an edit of the
/// column must not touch.
std::shared_ptr<Rendered> query_of(const Linked& self, const WrittenText& expression, bool is_name,
                                   const Node& table) {
  constexpr std::string_view kStart = "select (";
  const std::string name = self.manifest.library().adapter().quoted(table.name.text());
  const auto query = std::make_shared<Rendered>();
  query->text = formatted("{}{}\n) from {}", kStart, expression.text, name);
  query->relations = {{name, table.id}};
  const Location& place = expression.place;
  query->map = map_to_yaml(query->text, span_at(kStart.size(), expression.text.size()),
                           {place, {&place.span, is_name ? 0U : 1U}});
  return query;
}

}  // namespace

void SemanticNode::settle(const Node& /*node*/, Discovery& discovery) const {
  if (is_inline && !discovery.dependencies.empty()) discovery.dependencies.front().is_certain = false;
}

void SemanticNode::restate(const Linked& /*self*/, std::vector<engine::Finding>& findings) const {
  for (engine::Finding& finding : findings) {
    Rule& rule = finding.diagnostic.rule;
    if (rule.severity == Severity::kError && rule != rules::kInternalError)
      rule.severity = Severity::kWarning;
  }
}

std::optional<engine::Variant> SemanticModel::expand(const Linked& self, std::size_t variant,
                                                     std::int64_t /*now*/) const {
  const ManifestNode* const model = self.subject();
  if (model == nullptr || variant >= elements.size()) return std::nullopt;
  const Element& element = elements[variant];
  WrittenText expression = element.expression;
  if (trim(expression.text).empty() || trim(expression.text) == "*") expression = {"1", element.name.place};
  const bool is_name = expression.place.span == element.name.place.span;
  return engine::Variant{.rendering = query_of(self, expression, is_name, *model->node)};
}

std::vector<lineage::ColumnName> SemanticModel::named_columns(const Linked& self) const {
  std::vector<lineage::ColumnName> columns;
  if (const ManifestNode* const model = self.subject()) {
    for (const Name column : documented_columns) columns.push_back({model->id(), column});
  }
  return columns;
}

std::optional<engine::Variant> Metric::expand(const Linked& self, std::size_t variant,
                                              std::int64_t /*now*/) const {
  if (variant > 0 || expression.text.empty()) return std::nullopt;
  semantic::Schema table{.columns = {{.name = Name("metric_time"), .any_case = true}}};
  for (const Name input : inputs) {
    if (!std::ranges::contains(table.columns, input, &semantic::Column::name))
      table.columns.push_back({.name = input, .any_case = true});
  }
  const std::shared_ptr<Rendered> query = query_of(self, expression, false, self.node());
  query->own_schema = std::make_shared<const semantic::Schema>(std::move(table));
  return engine::Variant{.rendering = query};
}

}  // namespace headwater::dbt
