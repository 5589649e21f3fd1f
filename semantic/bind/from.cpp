#include "semantic/bind/from.h"

#include <algorithm>
#include <utility>

#include "base/format.h"
#include "base/spelling.h"
#include "semantic/bind/csv_columns.h"
#include "semantic/bind/find.h"
#include "semantic/bind/query.h"

namespace headwater::semantic::binder {
namespace {

Source cte_source(Context& context, const Cte& cte, const ast::Identifier& name) {
  context.record_use(name.span, cte.definition);
  return {.relation = cte.relation,
          .name = context.stored(name),
          .place = {.span = cte.syntax->name.span},
          .definition = cte.definition};
}

std::string suggest_cte(const Context& context, Name name) {
  SpellingSuggester suggester(name.text());
  for (const auto& [known, ctes] : context.ctes) {
    if (ctes.empty()) continue;
    if (known == name.lower() && ctes.back()->state == Cte::State::kBinding) {
      return "a CTE can only read itself after the first arm of a UNION, under WITH RECURSIVE";
    }
    suggester.offer(ctes.back()->syntax->name.name.text());
  }
  return suggester.help();
}

bool is_array_path(const Context& context, const Scope& scope, ast::Path path) {
  if (path.size() < 2 || !context.has(NameFeature::kArrayPaths)) return false;
  for (const Scope* each = &scope; each != nullptr; each = each->outer) {
    for (const Source& source : each->sources) {
      if (!is_called(context, source, path.first(1))) continue;
      // In `from sales.sales join sales.regions`, the first part is a schema.
      if (source.path.size() < 2 || source.path[source.path.size() - 2].name.lower() != path[0].name.lower())
        return true;
    }
    const Slot* const column = find_listed(context, each->sources, context.stored(path.front())).slot;
    if (column != nullptr && column->type().kind() == TypeKind::kStruct) return true;
  }
  return false;
}

void bind_table_name(Context& context, Scope& scope, const ast::TableName& table) {
  if (table.name.size() == 1) {
    if (const Cte* const cte = find_cte(context, table.name.front())) {
      add_aliased(context, scope, cte_source(context, *cte, table.name.front()), table);
      return;
    }
    if (context.hidden_ctes) {
      add_aliased(
          context, scope,
          {.relation = unknown_relation(*context.hidden_ctes), .name = context.stored(table.name.front())},
          table);
      return;
    }
  }
  if (is_array_path(context, scope, table.name)) return bind_array_path(context, scope, table);
  add_aliased(context, scope, find_table(context, table.name), table);
}

void bind_derived_table(Context& context, Scope& scope, const ast::DerivedTable& table) {
  const bool is_lateral = table.lateral || context.has(NameFeature::kImplicitLateral);
  const Relation relation =
      bind_query(context, *table.query, is_lateral && !scope.sources.empty() ? &scope : scope.outer);
  add_aliased(context, scope, {.relation = relation}, table);
  if (!table.piped || relation.piped_tables == nullptr) return;
  for (Source source : *relation.piped_tables) {
    if (source.name.empty() || !table.alias.name.empty()) continue;
    source.qualified_only = true;
    source.ordinal = 0;
    scope.sources.push_back(std::move(source));
  }
}

void give_table(Context& context, Source& source, const TableAnswer& answer, Span name) {
  const auto [known, added] = context.tables.try_emplace(answer.id);
  if (added) {
    context.mentioned.push_back(answer.id);
    context.tree.tables.push_back({answer.id, answer.schema});
    known->second = {
        relation_of_schema(context, answer.id, answer.schema.get()),
        context.define(
            {.kind = resolved::Definition::Kind::kTable, .name = source.name, .relation = answer.id}),
        answer.help};
  }
  context.record_use(name, known->second.definition);
  source.relation = known->second.relation;
  source.definition = known->second.definition;
  if (answer.schema) source.place = {.relation = answer.id};
}

Source file_source(Context& context, const ast::ExternalTable& table) {
  Source source{.any_name = true};
  const Span path = span_at(table.span.begin, table.location.size() + 2);  // With its quotes.
  if (context.environment.stands_for_table(path)) {
    give_table(context, source, context.environment.find_table({{Name(table.location)}, path}), path);
  } else if (std::optional<Relation> file = csv_columns(context, table.location, table.span)) {
    source.relation = std::move(*file);
  } else {
    source.relation = unknown_relation(UnknownReason::kUndeclaredSource);
    source.relation.rows_meaning = source.relation.parts.front().meaning = fingerprint_of(table.location);
  }
  return source;
}

void check_join_after_comma(Context& context, const ast::Table& table) {
  for (const auto* join = table.as<ast::Join>(); join != nullptr && !join->bracketed;
       join = join->left->as<ast::Join>()) {
    if (join->join != ast::JoinKind::kRight && join->join != ast::JoinKind::kFull) continue;
    context.report(rules::kInvalidQuery, join->keyword,
                   formatted("{} allows no RIGHT or FULL JOIN after a comma", context.dialect.name()),
                   "put the join in brackets, or write CROSS JOIN for the comma");
  }
}

void check_unique_names(Context& context, const Scope& scope) {
  if (scope.sources.size() < 2 || !context.has(NameFeature::kUniqueTableAliases)) return;
  std::unordered_map<Name, const Source*> seen;
  for (const Source& source : scope.sources) {
    if (source.name.empty() || source.any_name || source.qualified_only) continue;
    const auto [entry, added] = seen.try_emplace(context.rules.comparable(source.name), &source);
    const Source& first = *entry->second;
    // In `unnest(a) as x join unnest(b) as x using (x)`, the two become one column.
    if (source.element && source.is_merged(source.name)) continue;
    // `sales.orders` and `archive.orders` can be told apart.
    if (added || (!source.aliased && !first.aliased && spelled(source.path) != spelled(first.path))) continue;
    context.report({.rule = rules::kDuplicateAlias,
                    .span = source.span,
                    .message = formatted("FROM has two tables called `{}`", source.name.text()),
                    .help = "give one of them another alias",
                    .notes = {{"the first is here", first.span}}});
  }
}

}  // namespace

void bind_from(Context& context, Scope& scope, ast::List<const ast::Table*> tables) {
  for (const ast::Table* table : tables) {
    if (table != tables.front() && context.rules.comma == Comma::kLikeJoinButNoRight)
      check_join_after_comma(context, *table);
    bind_table(context, scope, *table);
  }
  check_unique_names(context, scope);
}

void bind_table(Context& context, Scope& scope, const ast::Table& table) {
  Source source;
  switch (table.kind) {
    case ast::TableKind::kName: return bind_table_name(context, scope, table.get<ast::TableName>());
    case ast::TableKind::kDerived: return bind_derived_table(context, scope, table.get<ast::DerivedTable>());
    case ast::TableKind::kFunction:
      return bind_table_function(context, scope, table.get<ast::TableFunction>());
    case ast::TableKind::kJoin: return bind_join(context, scope, table.get<ast::Join>());
    case ast::TableKind::kPivot: source = bind_pivot(context, scope.outer, table.get<ast::Pivot>()); break;
    case ast::TableKind::kUnpivot:
      source = bind_unpivot(context, scope.outer, table.get<ast::Unpivot>());
      break;
    case ast::TableKind::kMatchRecognize:
      source = bind_match_recognize(context, scope.outer, table.get<ast::MatchRecognize>());
      break;
    case ast::TableKind::kExternal: source = file_source(context, table.get<ast::ExternalTable>()); break;
    case ast::TableKind::kUnknown:
      context.note_gap(table.get<ast::UnknownTable>().reason, table.span);
      source = {.relation = unknown_relation(table.get<ast::UnknownTable>().reason), .any_name = true};
      // It may end in a clause of its own.
      scope.grouping.unsure = true;
      break;
  }
  add_aliased(context, scope, std::move(source), table);
}

void take_rows(Scope& scope, Source& source) {
  source.ordinal = ++scope.next_ordinal;
  scope.influences.push_back({source.relation.rows, kUnchanged});
  // With one source and no clause, the rows mean the same as they did, so a CTE more or less changes nothing.
  scope.rows_meaning = source.ordinal == 1 ? source.relation.rows_meaning
                                           : combine(scope.rows_meaning, source.relation.rows_meaning);
}

Source& add_source(Context& context, Scope& scope, Source source) {
  take_rows(scope, source);
  source.record =
      resolved::append(context.tree.sources, {.name = source.name,
                                              .span = source.span,
                                              .owner = scope.query,
                                              .definition = source.definition,
                                              .query = source.relation.query,
                                              .columns = definitions_of(context, *source.relation.columns),
                                              .open = source.relation.open().has_value()});
  context.tree[scope.query].sources.push_back(source.record);
  return scope.sources.emplace_back(std::move(source));
}

Source& add_aliased(Context& context, Scope& scope, Source source, const ast::Table& table) {
  const ast::Identifier& alias = table.alias.name;
  if (source.relation.form == ast::SelectAs::kValue && source.relation.size() == 1) {
    Source values = value_table(context, source.relation.value_at(0), alias);
    source.relation.columns = values.relation.columns;
    source.relation.parts = std::move(values.relation.parts);
    source.relation.placed = values.relation.placed;
    source.element = values.element;
  }
  source.span = table.span;
  source.relation = as_table(context, source.relation, table.alias.columns);
  for (const ast::RowModifier& modifier : table.modifiers)
    source.relation.rows_meaning = combine(source.relation.rows_meaning, modifier.wording);
  if (alias.empty()) return add_source(context, scope, std::move(source));

  source.original = std::exchange(source.name, context.stored(alias));
  source.path = {};
  source.aliased = true;
  source.any_name = alias.hole.has_value();
  if (source.place.empty()) source.place = {.span = alias.span};
  Source& added = add_source(context, scope, std::move(source));
  added.definition = context.define({.kind = resolved::Definition::Kind::kTableAlias,
                                     .name = added.name,
                                     .span = alias.span,
                                     .relation = added.relation.table});
  return added;
}

Source find_table(Context& context, ast::Path name) {
  // A model whose alias is not known is printed with that part spelled out.
  const bool is_unknown = name.back().hole || name.back().name.text().contains(kVisibleHole);
  Source source{.name = context.stored(name.back()), .path = name, .any_name = is_unknown};
  if (name.back().empty()) {
    source.relation = unknown_relation(UnknownReason::kEarlierError);
    return source;
  }
  const ObjectName object = object_name(context.rules, name);
  const TableAnswer answer = context.environment.find_table(object);
  if (answer.report_undeclared) {
    const std::string cte = name.size() == 1 ? suggest_cte(context, name.back().name) : "";
    context.report(rules::kUnknownTable, object.span, formatted("no table `{}` is declared", spelled(name)),
                   cte.empty() ? answer.help : cte);
  }
  if (answer.id.empty()) {
    source.relation = unknown_relation(name.back().hole.value_or(UnknownReason::kWarehouseCall));
    return source;
  }
  give_table(context, source, answer, object.span);
  return source;
}

}  // namespace headwater::semantic::binder
