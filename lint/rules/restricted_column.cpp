#include <algorithm>
#include <ranges>
#include <utility>

#include "base/format.h"
#include "base/text.h"
#include "lint/relations.h"
#include "lint/rules.h"
#include "semantic/schema.h"

namespace headwater::lint {
namespace {

using lineage::Relation;
using semantic::ColumnTag;

struct Stop {
  const Relation* relation;
  Name column;
};

/// From the column that YAML tags to this one.
std::vector<Stop> path_to(const Relations& relations, const Relation& relation, const ColumnTag& tag) {
  std::vector<Stop> path = {{&relation, tag.column}};
  for (const ColumnTag* hop = &tag; !hop->from_relation.empty() && path.size() <= relations.all.size();) {
    const Relation* const upstream = relations.find(hop->from_relation);
    if (upstream == nullptr || !upstream->schema) break;
    path.push_back({upstream, hop->from_column});
    const auto next = std::ranges::find_if(upstream->schema->tags, [&](const ColumnTag& other) {
      return other.column == hop->from_column && other.tag == tag.tag;
    });
    if (next == upstream->schema->tags.end()) break;
    hop = &*next;
  }
  std::ranges::reverse(path);
  return path;
}

Finding arrival(const Relations& relations, const Relation& relation, const ColumnTag& tag,
                const project::TagPolicy& policy) {
  const std::vector<Stop> path = path_to(relations, relation, tag);
  std::vector<std::string> names;
  names.reserve(path.size());
  for (const Stop& stop : path)
    names.push_back(formatted("{}.{}", stop.relation->name.text(), stop.column.text()));
  std::vector<std::string> functions;
  functions.reserve(policy.cleared_by.size());
  for (const Name function : policy.cleared_by) functions.push_back(formatted("`{}`", function.text()));

  Finding finding{
      {.rule = rules::kRestrictedColumn,
       .location = place_of(relation, tag.column),
       .message = formatted("`{}` data may not arrive here: {}", tag.tag.text(), join(names, " -> ")),
       .help = functions.empty() ? "leave the column out"
                                 : "leave the column out, or pass it through " + join(functions, " or ")}};
  for (const Stop& stop : std::span(path).first(path.size() - 1)) {
    Location place = place_of(*stop.relation, stop.column);
    if (place.file)
      finding.diagnostic.related.push_back(
          {&stop == path.data() ? "it starts here" : "it passes through here", std::move(place)});
  }
  return finding;
}

}  // namespace

void check_restricted_column(const Relations& relations) {
  for (std::size_t index = 0; index < relations.all.size(); ++index) {
    const Relation& relation = *relations.all[index];
    if (!relations.selected[index] || !lineage::is_model(relation.kind) || !relation.schema ||
        !relation.location.file)
      continue;
    for (const project::TagPolicy& policy : relations.settings.tags) {
      if (!std::ranges::contains(relation.schema->tags, policy.tag, &ColumnTag::tag) ||
          !policy.forbidden_in.matches(relation.location.file->path())) {
        continue;
      }
      for (const ColumnTag& tag : relation.schema->tags) {
        if (tag.tag == policy.tag) relations.findings.push_back(arrival(relations, relation, tag, policy));
      }
    }
  }
}

}  // namespace headwater::lint
