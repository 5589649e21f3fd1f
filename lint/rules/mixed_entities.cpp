#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "base/format.h"
#include "base/source_map.h"
#include "lint/registry.h"
#include "lint/relations.h"
#include "semantic/bound_statement.h"

namespace headwater::lint::mixed_entities {
namespace {

constexpr Rule kRule{"mixed-entities", Severity::kWarning};

using lineage::Relation;

/// A relation's id and a column in lower case, or no relation and an entity of the semantic layer.
using Place = std::pair<Name, Name>;

constexpr int kMostSteps = 100;

/// Sorts columns into those that are declared to hold ids of the same thing.
class Entities {
 public:
  explicit Entities(const Relations& relations) : relations_(relations) {
    for (const lineage::RelationPtr& relation : relations.all) {
      for (const auto& [column, target] : relation->entity_links) {
        const Place one = leader_of(origin_of({column.relation, column.column}));
        const Place other = leader_of(origin_of({target.relation, target.column}));
        declared_.try_emplace(other, target.relation, target.column);
        if (one != other) leaders_[one] = other;
      }
    }
  }

  /// What stands for the column's entity, if one is declared.
  std::optional<Place> entity_of(const semantic::JoinedColumns::Side& side) const {
    const auto found = declared_.find(leader_of(origin_of({side.relation, side.column})));
    return found == declared_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  /// The column upstream of which it is only a copy.
  Place origin_of(Place place) const {
    for (int step = 0; step < kMostSteps; ++step) {
      const Relation* const relation = relations_.find(place.first);
      if (relation == nullptr || relation->feeds.empty()) break;
      const semantic::BoundStatement& statement = *relation->feeds.front().statement;
      const std::vector<semantic::Column>& columns = statement.schema->columns;
      const auto position = static_cast<std::size_t>(
          std::ranges::find(columns, place.second,
                            [](const semantic::Column& each) { return each.name.lower(); }) -
          columns.begin());
      if (position >= statement.columns.size()) break;
      const std::vector<semantic::ColumnSource>& sources = statement.columns[position].sources;
      if (sources.size() != 1 || sources.front().via != semantic::Via::kIdentity ||
          !sources.front().field.empty())
        break;
      place = {sources.front().relation, sources.front().column.lower()};
    }
    return place;
  }

  Place leader_of(Place place) const {
    for (auto next = leaders_.find(place); next != leaders_.end(); next = leaders_.find(place))
      place = next->second;
    return place;
  }

  const Relations& relations_;
  std::map<Place, Place> leaders_;
  std::map<Place, Place> declared_;  ///< For each leader, what a declaration names.
};

struct Mismatch {
  std::size_t reader;
  Location location;
  std::array<Place, 2> entities;
  std::pair<Name, Name> columns;  ///< Sorted.
};

std::string describe(const Relations& relations, const Place& entity) {
  const Relation* const relation = relations.find(entity.first);
  return relation == nullptr ? entity.second.str()
                             : formatted("{}.{}", relation->name.text(), entity.second.text());
}

void report(const Relations& relations, const Mismatch& mismatch, Severity severity) {
  const auto& [left, right] = mismatch.entities;
  Finding& finding = relations.findings.emplace_back(
      Diagnostic{.rule = {kRule.name, severity},
                 .location = mismatch.location,
                 .message = formatted("this joins an id of `{}` to one of `{}`", describe(relations, left),
                                      describe(relations, right)),
                 .help = "if they are ids of the same thing, say so with a `relationships` test"});
  for (const Place& entity : mismatch.entities) {
    if (!entity.first.empty())
      finding.upstream_notes.push_back(
          {.message = "one side refers to this", .relation = entity.first, .column = entity.second});
  }
}

/// A bare `id` says what it is an id of only together with its table.
Name name_of(const semantic::JoinedColumns::Side& side) {
  return side.column == "id" ? side.relation : side.column;
}

void check_rule(const Relations& relations) {
  if (std::ranges::all_of(relations.all, [](const auto& relation) { return relation->entity_links.empty(); }))
    return;
  std::optional<Entities> entities;
  std::map<std::pair<Place, Place>, std::vector<Mismatch>> by_pair;
  std::map<std::pair<Name, Name>, std::size_t> joins_by_names;
  for (std::size_t reader = 0; reader < relations.all.size(); ++reader) {
    const std::vector<lineage::Feed>& feeds = relations.all[reader]->feeds;
    if (!lineage::is_model(relations.all[reader]->kind) || feeds.empty() || !feeds.front().map) continue;
    for (const auto& [span, one, other] : feeds.front().statement->joined_columns) {
      if (!entities) entities.emplace(relations);
      const std::optional<Place> left = entities->entity_of(one);
      const std::optional<Place> right = entities->entity_of(other);
      const std::pair<Name, Name> names = std::minmax({name_of(one), name_of(other)});
      ++joins_by_names[names];
      if (left && right && left != right)
        by_pair[std::minmax(*left, *right)].push_back(
            {reader, feeds.front().map->origin_of(span).location, {*left, *right}, names});
    }
  }
  for (const auto& [pair, mismatches] : by_pair) {
    // What a project joins again and again is one thing, of which it only declares two copies.
    const bool are_namesakes = pair.first.second == pair.second.second && pair.first.second != "id";
    const Mismatch& first = mismatches.front();
    if (mismatches.size() == 1 && !are_namesakes && relations.selected[first.reader])
      report(relations, first, joins_by_names[first.columns] == 1 ? kRule.severity : Severity::kInfo);
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "A join equates the ids of two different things.",
         R"(What a column is an id of comes from `relationships` tests, foreign keys and the entities of semantic models, and follows it along lineage in
both directions. The rule is silent if the project joins the same two things more than once, and the finding is `info` if it joins columns of the same two
names elsewhere.)",
         {R"(# models/schema.yml
seeds:
  - name: loans
    columns:
      - {name: user_id, data_tests: [{relationships: {arguments: {to: ref('users'), field: id}}}]}
      - {name: bank_id, data_tests: [{relationships: {arguments: {to: ref('banks'), field: id}}}]})",
          R"(# seeds/loans.csv
user_id,bank_id
1,1)",
          R"(# seeds/users.csv
id
1)",
          R"(# seeds/banks.csv
id
1)",
          R"(-- models/lenders.sql
select b.id from {{ ref('loans') }} l join {{ ref('banks') }} b on b.id = l.user_id)"},
         {R"(-- models/lenders.sql
select b.id from {{ ref('loans') }} l join {{ ref('banks') }} b on b.id = l.bank_id)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::mixed_entities
