#include "ide/hierarchy.h"

#include <algorithm>

#include "ide/navigation.h"
#include "ide/symbol.h"

namespace headwater::ide {
namespace {

std::vector<Location> mentions(Analysis& analysis, const lineage::Relation& reader,
                               const lineage::Relation& read) {
  const SourceFilePtr file = analysis.file(reader.location.file->path());
  return file ? relation_mentions_in(analysis, read, file) : std::vector<Location>();
}

}  // namespace

const lineage::Relation* relation_at(Analysis& analysis, const Cursor& cursor) {
  const std::optional<Symbol> symbol = symbol_at(analysis, cursor);
  if (symbol && symbol->as<RelationSymbol>() != nullptr) return symbol->as<RelationSymbol>()->relation;
  for (const InspectedStatement& statement : analysis.inspect(cursor.file).statements) {
    if (rendered_offset(statement, cursor.offset))
      return analysis.snapshot().find_relation(statement.relation);
  }
  for (const lineage::RelationPtr& relation : analysis.snapshot().relations) {
    if (relation->location.file && relation->location.file->path() == cursor.file->path())
      return relation.get();
  }
  return nullptr;
}

std::vector<Neighbour> upstream_relations(Analysis& analysis, const lineage::Relation& relation) {
  std::vector<Neighbour> neighbours;
  for (const Name id : relation.depends_on) {
    const lineage::Relation* const parent = analysis.snapshot().find_relation(id);
    if (parent != nullptr && parent->location.file)
      neighbours.push_back({parent, mentions(analysis, relation, *parent)});
  }
  return neighbours;
}

std::vector<Neighbour> downstream_relations(Analysis& analysis, const lineage::Relation& relation) {
  std::vector<Neighbour> neighbours;
  for (const lineage::RelationPtr& child : analysis.snapshot().relations) {
    if (child->location.file && std::ranges::contains(child->depends_on, relation.id))
      neighbours.push_back({child.get(), mentions(analysis, *child, relation)});
  }
  return neighbours;
}

}  // namespace headwater::ide
