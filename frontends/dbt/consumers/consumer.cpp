#include "frontends/dbt/consumers/consumer.h"

#include <algorithm>

#include "base/spelling.h"
#include "base/text.h"
#include "frontends/dbt/render/reads.h"

namespace headwater::dbt {

const ManifestNode* Linked::resolve(const Reference& reference) const {
  view.reader().read(key_of(ReadKind::kNamedNodes, {}, reference.name));
  return manifest.resolve(reference, node().package);
}

void describe_consumer(lineage::Relation& relation, const Consumer& consumer, const Linked& self,
                       const engine::UnitResult& result, std::vector<engine::Finding>& findings) {
  relation.is_declared = true;
  relation.qualified_name.clear();
  relation.tested_columns = consumer.named_columns(self);
  // Rendering reports these for a node that has a template.
  if (!self.node().sql.file)
    engine::append(findings, self.manifest.unknown_references(self.entry, self.view.reader()));
  // A metric reads other metrics, which have no columns.
  if (self.node().kind == NodeKind::kMetric) return;
  for (const engine::BoundSql& query : result.statements) relation.feeds.push_back(query.feed());
}

bool lacks_column(const semantic::Schema& schema, Name name) {
  const auto is_it = [&](const semantic::Column& column) { return column.name.lower() == name.lower(); };
  return !schema.open && !schema.may_be_stale() && std::ranges::none_of(schema.columns, is_it) &&
         !std::ranges::contains(schema.excused, name.lower(), &Name::lower);
}

std::string suggest_column(const semantic::Schema& schema, std::string_view written) {
  SpellingSuggester suggester(to_lower(written));
  for (const semantic::Column& column : schema.columns) suggester.offer(column.name.lower().text());
  return suggester.help();
}

}  // namespace headwater::dbt
