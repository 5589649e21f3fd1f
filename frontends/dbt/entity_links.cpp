#include "frontends/dbt/entity_links.h"

#include "frontends/dbt/consumers/semantic_nodes.h"
#include "frontends/dbt/consumers/test_use.h"
#include "frontends/dbt/load/python_calls.h"
#include "frontends/dbt/rules/model.h"

namespace headwater::dbt {
namespace {

using Links = std::vector<lineage::EntityLink>;

void add_link(const Linked& self, std::string_view column, const std::optional<Reference>& to,
              std::string_view field, Links& links) {
  if (!to || column_named(column).empty() || column_named(field).empty()) return;
  self.view.reader().read(key_of(ReadKind::kNamedNodes, {}, to->name));
  if (const ManifestNode* const target = self.manifest.resolve(*to, self.entry.node->package))
    links.push_back({{self.entry.id(), column_named(column)}, {target->id(), column_named(field)}});
}

void add_foreign_key(const Linked& self, const Constraint& constraint, std::string_view column,
                     Links& links) {
  if (constraint.type == "foreign_key" && constraint.to_columns.size() == 1)
    add_link(self, column, parse_reference(constraint.to, constraint.location), constraint.to_columns.front(),
             links);
}

void add_entities(const SemanticModel& semantic_model, Name model, Links& links) {
  for (const SemanticModel::Element& element : semantic_model.elements) {
    const Name column = column_named(element.expression.text);
    if (element.kind == SemanticModel::Element::Kind::kEntity && !column.empty())
      links.push_back({{model, column}, {{}, Name(element.name.text).lower()}});
  }
}

}  // namespace

Links entity_links(const Linked& self) {
  const Node& node = *self.entry.node;
  Links links;
  if (const auto* const semantic_model = dynamic_cast<const SemanticModel*>(consumer_of(node))) {
    if (const ManifestNode* const model = self.subject()) add_entities(*semantic_model, model->id(), links);
  }
  for_each_test(node, [&](const TestUse& use) {
    if (use.test.name == "relationships" && find_member(*use.test.config, "where") == nullptr)
      add_link(self, use.column_name(), target_of(use.test),
               text_member(*use.test.arguments, "field").value_or(""), links);
  });
  for (const DocumentedColumn& column : node.columns) {
    for (const Constraint& constraint : column.constraints)
      add_foreign_key(self, constraint, column.name.text(), links);
  }
  for (const Constraint& constraint : node.constraints) {
    if (constraint.columns.size() == 1) add_foreign_key(self, constraint, constraint.columns.front(), links);
  }
  return links;
}

}  // namespace headwater::dbt
