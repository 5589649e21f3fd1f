#include <unordered_set>

#include "base/format.h"
#include "lint/registry.h"
#include "lint/relations.h"

namespace headwater::lint::unused_relation {
namespace {

constexpr Rule kRule{"unused-relation", Severity::kWarning};

using lineage::RelationKind;

void check_rule(const Relations& relations) {
  std::unordered_set<Name> read;
  for (const lineage::RelationPtr& reader : relations.all) {
    if (reader->kind == RelationKind::kTest) continue;
    read.insert(reader->same_as);
    for (const Name parent : reader->depends_on) {
      if (parent != reader->id) read.insert(parent);
    }
  }
  for (std::size_t index = 0; index < relations.all.size(); ++index) {
    const lineage::Relation& relation = *relations.all[index];
    const bool is_made_for_reading = relation.kind == RelationKind::kModel ||
                                     relation.kind == RelationKind::kSeed ||
                                     relation.kind == RelationKind::kSource;
    if (!relations.selected[index] || !is_made_for_reading || relation.has_contract ||
        !relation.location.file || read.contains(relation.id))
      continue;
    relations.findings.push_back(
        {{.rule = kRule,
          .location = place_of(relation, {}),
          .message = formatted("nothing in the project reads the {} `{}`", kind_name(relation.kind),
                               relation.name.text()),
          .help = "remove it, or declare an exposure if something outside reads it"}});
  }
}

const Registration kRegistration({
    .rule = kRule,
    .is_opt_in = true,
    .page =
        {Topic::kDeadCode,
         "Nothing reads a model, a seed or a source.",
         R"(Tests do not count as readers. Exposures and the semantic layer do, and a model with a contract is taken to have readers outside. To leave out the
marts, switch the rule on only for other paths, with `overrides`.)",
         {R"(# headwater.yml
dialect: duckdb
rules: {unused-relation: warning})",
          R"(-- models/fees.sql
select a from {{ ref('one') }})"},
         {R"(# models/schema.yml
exposures: [{name: board, type: dashboard, owner: {name: Finance}, depends_on: [ref('fees')]}])"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::unused_relation
