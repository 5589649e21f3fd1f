#include <algorithm>
#include <optional>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "base/format.h"
#include "base/text.h"
#include "lint/registry.h"
#include "lint/relations.h"
#include "semantic/schema.h"

namespace headwater::lint::restricted_column {
namespace {

using lineage::Relation;
using semantic::ColumnTag;

constexpr Rule kRule{"restricted-column", Severity::kWarning};

/// Of a longer path, a finding shows where it starts and how it ends.
constexpr std::size_t kMostStops = 12;

struct Stop {
  const Relation* relation;
  Name column;
  const ColumnTag* tag;  ///< Null where the path is lost.
};

/// The columns that a tag passes through, from the one on which YAML sets it.
struct Path {
  std::vector<Stop> stops;
  bool is_cut = false;  ///< Stops are left out after the first.
};

class PathFinder {
 public:
  explicit PathFinder(const Relations& relations) : relations_(relations) {}

  Path path_to(const Relation& relation, const ColumnTag& tag) {
    Path path{{{&relation, tag.column, &tag}}};
    while (const std::optional<Stop> stop = before(path.stops.back())) {
      if (path.stops.size() == kMostStops) {
        path.stops.back() = start_of(*stop);
        path.is_cut = true;
        break;
      }
      path.stops.push_back(*stop);
    }
    std::ranges::reverse(path.stops);
    return path;
  }

 private:
  std::optional<Stop> before(const Stop& stop) const {
    if (stop.tag == nullptr || stop.tag->from_relation.empty()) return std::nullopt;
    const Relation* const upstream = relations_.find(stop.tag->from_relation);
    if (upstream == nullptr || !upstream->schema) return std::nullopt;
    const auto tag = std::ranges::find_if(upstream->schema->tags, [&](const ColumnTag& other) {
      return other.column == stop.tag->from_column && other.tag == stop.tag->tag;
    });
    return Stop{upstream, stop.tag->from_column, tag == upstream->schema->tags.end() ? nullptr : &*tag};
  }

  /// The first stop of the path. Answers are remembered, since many findings share the start of their paths.
  Stop start_of(Stop stop) {
    std::vector<Stop*> passed;
    while (const std::optional<Stop> earlier = before(stop)) {
      const auto [known, is_new] = starts_.try_emplace(stop.tag, stop);
      stop = is_new ? *earlier : known->second;
      if (!is_new) break;
      passed.push_back(&known->second);
    }
    for (Stop* const start : passed) *start = stop;
    return stop;
  }

  const Relations& relations_;
  std::unordered_map<const ColumnTag*, Stop> starts_;
};

Finding arrival(const Path& way, const project::TagPolicy& policy) {
  const std::vector<Stop>& path = way.stops;
  std::vector<std::string> names;
  names.reserve(path.size() + 1);
  for (const Stop& stop : path)
    names.push_back(formatted("{}.{}", stop.relation->name.text(), stop.column.text()));
  if (way.is_cut) names.insert(names.begin() + 1, "...");
  std::vector<std::string> functions;
  functions.reserve(policy.cleared_by.size());
  for (const Name function : policy.cleared_by) functions.push_back(formatted("`{}`", function.text()));

  Finding finding{
      {.rule = kRule,
       .location = place_of(*path.back().relation, path.back().column),
       .message = formatted("`{}` data may not arrive here: {}", policy.tag.text(), join(names, " -> ")),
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

void check_rule(const Relations& relations) {
  if (relations.settings.tags.empty()) return;
  PathFinder paths(relations);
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
        if (tag.tag == policy.tag)
          relations.findings.push_back(arrival(paths.path_to(relation, tag), policy));
      }
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kMetadata,
         "A tagged column arrives where `headwater.yml` forbids it.",
         R"(A column's `tags` in YAML go wherever its value goes, through renames, expressions, CTEs and models, and show in the lineage export.
They stop at the functions in `cleared_by`, and where the value is only tested, joined on or sorted by. The finding shows the path:
of one with over 12 stops, the first and the last 11.)",
         {R"(# headwater.yml
dialect: duckdb
tags:
  pii: {forbidden_in: [models/public/], cleared_by: [md5, count]})",
          R"(# models/sources.yml
sources:
  - name: crm
    tables:
      - name: people
        columns: [{name: email, config: {tags: [pii]}}])",
          R"(-- models/public/readers.sql
select lower(email) as reader from {{ source('crm', 'people') }})"},
         {R"(-- models/public/readers.sql
select md5(lower(email)) as reader from {{ source('crm', 'people') }})"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::restricted_column
