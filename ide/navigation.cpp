#include "ide/navigation.h"

#include <algorithm>
#include <functional>
#include <iterator>

#include "ide/template_support.h"
#include "ide/usages.h"
#include "jinja/macro_file.h"

namespace headwater::ide {
namespace {

using Kind = resolved::Definition::Kind;

/// The calls in `files` that mean the symbol.
std::vector<Location> calls_of(Analysis& analysis, const Symbol& symbol,
                               std::span<const SourceFilePtr> files) {
  const auto* const relation = symbol.as<RelationSymbol>();
  const auto* const macro = symbol.as<MacroSymbol>();
  std::vector<Location> found;
  if (const auto* const own = symbol.as<TemplateVariable>()) {
    for (const Span use : own->uses) found.push_back({symbol.location.file, use});
    return found;
  }
  const auto* const docs = symbol.as<DocsSymbol>();
  const std::string_view name = docs != nullptr ? docs->name.text() : name_of(symbol);
  const auto is_it = [&](const Symbol& other) {
    if (other.meaning.index() != symbol.meaning.index()) return false;
    if (relation != nullptr) return other.as<RelationSymbol>()->relation->id == relation->relation->id;
    return macro != nullptr ? other.as<MacroSymbol>()->macro == macro->macro : other.location.text() == name;
  };
  for (const SourceFilePtr& file : files) {
    if (name.empty() || !file->text().contains(name)) continue;
    for (const CallSite& call : analysis.template_calls(*file)) {
      const std::optional<Symbol> meant = analysis.templates()->meaning_of(analysis, file, call);
      if (meant && is_it(*meant)) found.push_back(meant->location);
    }
  }
  return found;
}

/// Where the relation's name is written as plain SQL.
void add_table_names(const engine::Inspection& file, Name relation, std::vector<Location>& found) {
  for (const InspectedStatement& statement : file.statements) {
    const resolved::Tree& tree = tree_of(statement);
    for (const resolved::Use& use : tree.uses) {
      const resolved::Definition& definition = tree[use.definition];
      if (definition.kind != Kind::kTable || definition.relation != relation) continue;
      if (const Origin origin = origin_of(statement, use.span); origin.is_exact)
        found.push_back(origin.location);
    }
  }
}

std::vector<Location> occurrences_of(const Usages& usages) {
  std::vector<Location> found;
  found.reserve(usages.occurrences.size());
  for (const Origin& occurrence : usages.occurrences) found.push_back(occurrence.location);
  return found;
}

Location column_definition(Analysis& analysis, const std::vector<Column>& chain) {
  for (const Column& column : chain) {
    if (Location place = place_of(analysis, column); place.file) return place;
  }
  const auto* const stored = std::get_if<lineage::ColumnName>(&chain.back());
  const lineage::Relation* const relation =
      stored == nullptr ? nullptr : analysis.snapshot().find_relation(stored->relation);
  return relation == nullptr ? Location() : declaration_of(*relation);
}

Location definition_of(Analysis& analysis, const Symbol& symbol) {
  if (const std::optional<Column> column = column_of(symbol))
    return column_definition(analysis, upstream_chain(analysis, *column, Follow::kName));
  if (const auto* const local = symbol.as<Local>()) return place_of(analysis, *local);
  if (const auto* const relation = symbol.as<RelationSymbol>()) return declaration_of(*relation->relation);
  if (const auto* const own = symbol.as<TemplateVariable>()) return {symbol.location.file, own->definition};
  if (const auto* const docs = symbol.as<DocsSymbol>()) return docs->name;
  return symbol.as<StarSymbol>() != nullptr ? Location() : analysis.templates()->definition_of(symbol);
}

}  // namespace

std::optional<Location> find_definition(Analysis& analysis, const Cursor& cursor) {
  const std::optional<Symbol> symbol = symbol_at(analysis, cursor);
  const Location definition = symbol ? definition_of(analysis, *symbol) : Location();
  return definition.file ? std::optional(definition) : std::nullopt;
}

std::vector<Location> find_references(Analysis& analysis, const Symbol& symbol, bool with_definition) {
  std::vector<Location> found;
  Location definition = definition_of(analysis, symbol);
  if (const std::optional<Column> column = column_of(symbol)) {
    const Column origin = upstream_chain(analysis, *column, Follow::kName).back();
    const Usages usages = usages_of(analysis, origin);
    definition = place_of(analysis, origin);
    found = occurrences_of(usages);
    for (const lineage::ColumnName& stored : usages.stored)
      std::ranges::move(analysis.mentions_outside_sql(stored), std::back_inserter(found));
  } else if (const auto* const local = symbol.as<Local>()) {
    found =
        occurrences_of(usages_in_file(analysis.inspect(analysis.file(symbol.location.file->path())), *local));
  } else if (const auto* const relation = symbol.as<RelationSymbol>()) {
    found = relation_mentions(analysis, *relation->relation);
  } else {
    found = calls_of(analysis, symbol, analysis.template_files());
  }
  if (definition.file) {
    std::erase_if(found, [&](const Location& location) {
      return !definition.span.empty() && definition.span.contains(location.span) &&
             location.file->path() == definition.file->path();
    });
    if (with_definition) found.push_back(definition);
  }
  sort_locations(found);
  return found;
}

std::vector<Location> find_references(Analysis& analysis, const Cursor& cursor, bool with_definition) {
  const std::optional<Symbol> symbol = symbol_at(analysis, cursor);
  return symbol ? find_references(analysis, *symbol, with_definition) : std::vector<Location>();
}

std::vector<Location> find_highlights(Analysis& analysis, const Cursor& cursor) {
  const std::optional<Symbol> symbol = symbol_at(analysis, cursor);
  if (!symbol) return {};
  std::vector<Location> found;
  if (const auto* const local = symbol->as<Local>()) {
    found = occurrences_of(usages_in_file(analysis.inspect(cursor.file), *local));
  } else if (const auto* const relation = symbol->as<RelationSymbol>()) {
    found = relation_mentions_in(analysis, *relation->relation, cursor.file);
  } else {
    found = calls_of(analysis, *symbol, std::span(&cursor.file, 1));
  }
  found.push_back(symbol->location);
  sort_locations(found);
  return found;
}

std::vector<Location> relation_mentions(Analysis& analysis, const lineage::Relation& relation) {
  std::vector<Location> found =
      calls_of(analysis, {{}, RelationSymbol{&relation}}, analysis.template_files());
  for (const engine::Inspection* const user : analysis.inspect_users_of(relation.id))
    add_table_names(*user, relation.id, found);
  const project::Node* const node = analysis.node(relation.id);
  if (node != nullptr && node->properties.file) found.push_back(without_quotes(node->properties));
  sort_locations(found);
  return found;
}

std::vector<Location> relation_mentions_in(Analysis& analysis, const lineage::Relation& relation,
                                           const SourceFilePtr& file) {
  std::vector<Location> found = calls_of(analysis, {{}, RelationSymbol{&relation}}, std::span(&file, 1));
  add_table_names(analysis.inspect(file), relation.id, found);
  sort_locations(found);
  return found;
}

Location declaration_of(const lineage::Relation& relation) {
  const Location& whole = relation.location;
  const bool is_name = whole.file && whole.span != whole.file->whole() && !whole.text().contains('\n');
  return is_name ? whole : Location{whole.file, {whole.span.begin, whole.span.begin}};
}

}  // namespace headwater::ide
