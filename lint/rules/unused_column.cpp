#include <algorithm>
#include <unordered_map>

#include "base/format.h"
#include "lint/registry.h"
#include "lint/relations.h"
#include "semantic/bound_statement.h"

namespace headwater::lint::unused_column {
namespace {

using lineage::Relation;

constexpr Rule kRule{"unused-column", Severity::kWarning};

/// What the rest of the project does with one relation.
struct Usage {
  std::vector<const semantic::RelationRead*> reads;
  bool feeds_a_model = false;
  bool is_opaque = false;  ///< Something reads it, and we cannot tell which columns.
};

std::unordered_map<Name, Usage> find_usage(const Relations& relations) {
  std::unordered_map<Name, Usage> usage;
  for (const lineage::RelationPtr& reader : relations.all) {
    if (reader->is_declared && reader->kind != lineage::RelationKind::kSemanticModel) continue;
    if (!reader->same_as.empty()) usage[reader->same_as].is_opaque = true;
    if (reader->status != lineage::Status::kComplete || reader->kind == lineage::RelationKind::kExposure) {
      for (const Name parent : reader->depends_on) usage[parent].is_opaque = true;
    }
    for (const lineage::Feed& feed : reader->feeds) {
      for (const semantic::RelationRead& read : feed.statement->reads) {
        Usage& parent = usage[read.relation];
        parent.reads.push_back(&read);
        parent.feeds_a_model =
            parent.feeds_a_model || (lineage::is_model(reader->kind) && read.relation != reader->id);
      }
    }
  }
  return usage;
}

bool is_read(const Usage& usage, Name column) {
  return std::ranges::any_of(usage.reads, [&](const semantic::RelationRead* read) {
    return std::ranges::contains(read->columns, column, [](const auto& each) { return each.name.lower(); });
  });
}

void check_rule(const Relations& relations) {
  const std::unordered_map<Name, Usage> usage = find_usage(relations);
  for (std::size_t index = 0; index < relations.all.size(); ++index) {
    const Relation& relation = *relations.all[index];
    if (!relations.selected[index] || relation.kind != lineage::RelationKind::kModel || relation.has_contract)
      continue;
    // A model that feeds no other is a product, and its readers are outside the project.
    const auto found = usage.find(relation.id);
    if (found == usage.end() || !found->second.feeds_a_model || found->second.is_opaque ||
        !relation.location.file)
      continue;
    for (const semantic::Column& column : relation.schema->columns) {
      const Name name = column.name.lower();
      if (is_read(found->second, name)) continue;
      relations.findings.push_back(
          {{.rule = kRule,
            .location = place_of(relation, name),
            .message = formatted("nothing in the project reads `{}.{}`", relation.name.text(), name.text()),
            .help = "leave it out, or declare an exposure if something outside reads the model"}});
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .is_opt_in = true,
    .page =
        {Topic::kDeadCode,
         "No model, singular test or analysis reads a column of a model that feeds others.",
         R"(It costs time and storage, unless something outside the project reads it. Models that feed no other, have a contract, or are read
by an exposure or a partial model are left out.)",
         {R"(# headwater.yml
dialect: duckdb
rules: {unused-column: warning})",
          R"(-- models/fees.sql
select 1.5 as fee, 'EUR' as currency)",
          R"(-- models/total.sql
select sum(fee) as total from {{ ref('fees') }})"},
         {R"(-- models/fees.sql
select 1.5 as fee)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::unused_column
