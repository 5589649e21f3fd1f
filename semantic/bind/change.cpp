// INSERT, UPDATE, DELETE and MERGE.

#include <algorithm>
#include <utility>
#include <vector>

#include "base/text.h"
#include "semantic/bind/derive.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/from.h"
#include "semantic/bind/query.h"
#include "semantic/bind/star.h"
#include "semantic/bind/statement.h"
#include "semantic/bind/target.h"

namespace headwater::semantic::binder {
namespace {

using ast::StatementKind;

/// Binds a list of values and writes it. Each is checked against its column, and not against other rows.
void write_values(Context& context, Scope& scope, Target& target, ast::List<ast::Identifier> names,
                  ast::ExprList values, std::span<const Name> skipped = {}) {
  if (values.empty()) return;
  ColumnList columns;
  Relation row{.columns = &columns};
  for (const ast::Expr* expr : values) {
    const Value value = bind_in(context, scope, Clause::kValues, *expr);
    if (const auto* const hole = expr->as<ast::UnknownExpr>()) row.parts.push_back({.reason = hole->reason});
    const bool is_column = expr->kind == ast::ExprKind::kColumnRef;
    columns.add({.name = is_column ? value.name : Name(),
                 .operand = value.operand,
                 .flow = value.flow,
                 .meaning = value.fingerprints.meaning,
                 .place = value.place,
                 .item = expr->span,
                 .step = derive(context, value.name, value),
                 .unnamed = !is_column});
    if (row.parts.empty()) row.placed = columns.size();
  }
  target.write_row(names, row, values.front()->span.to(values.back()->span), skipped);
}

class ChangeBinder {
 public:
  ChangeBinder(Context& context, const ast::Change& change, Scope* outer)
      : context_(context), change_(change), target_(context, *change.target), scope_{.outer = outer} {
    scope_.query = context.record_query(resolved::Query::Kind::kChange, change.span, outer);
  }

  Changes bind() {
    switch (change_.kind) {
      case StatementKind::kInsert: bind_insert(change_.get<ast::Insert>()); break;
      case StatementKind::kUpdate: {
        const auto& update = change_.get<ast::Update>();
        bind_rows(update.from, update.where);
        bind_assignments(update.assignments);
        break;
      }
      case StatementKind::kDelete:
        bind_rows(change_.get<ast::Delete>().from, change_.get<ast::Delete>().where);
        break;
      default: bind_merge(change_.get<ast::Merge>()); break;
    }
    Changes changes{.written = target_.finish()};
    if (!change_.returning.empty()) changes.returned = bind_returning();
    finish_rows(context_, scope_, changes.written);
    changes.written.rows_meaning =
        combine(changes.written.rows_meaning, static_cast<Fingerprint>(change_.kind));
    changes.written.query = scope_.query;
    changes.returned.rows = changes.written.rows;
    return changes;
  }

 private:
  void add_target() { add_aliased(context_, scope_, target_.source(), *change_.target); }

  /// Adds the target once more, under a name such as `old` that must qualify its columns.
  void add_twin(std::string_view name) {
    add_source(context_, scope_,
               {.relation = target_.source().relation,
                .name = context_.rules.stored(Name(name), false),
                .qualified_only = true});
  }

  Relation bind_returning() {
    for (const std::string_view name : {"old", "new"}) add_twin(name);
    const Override quietly(context_.quiet, context_.quiet || change_.kind == StatementKind::kMerge);
    return bind_select_list(context_, scope_, change_.returning);
  }

  void bind_insert(const ast::Insert& insert) {
    std::vector<Name> partitions;
    for (const ast::Named& partition : insert.partition_values) {
      const Value value = bind_in(context_, scope_, Clause::kValues, *partition.value);
      if (const std::optional<Slot> column = target_.find(partition.name))
        target_.write(*column, value, partition.name.span);
      partitions.push_back(partition.name.name.lower());
    }
    if (insert.query != nullptr) insert_rows(insert, *insert.query, partitions);
    if (insert.overwrite) scope_.add_meaning(1);
    if (insert.on_conflict.empty() && insert.returning.empty()) return;
    const Fingerprint meaning = scope_.rows_meaning;
    add_target();
    scope_.add_meaning(meaning);
    // `excluded` is the row that was to be inserted, so its lineage is that of the values.
    Relation proposed = target_.source().relation;
    ColumnList& columns = context_.new_columns();
    const Relation written = Target(target_).finish();
    for (Slot slot : *proposed.columns) {
      const std::size_t index = written.columns->find(slot.name);
      slot.flow = index == ColumnList::kEnd ? FlowId::kNone : (*written.columns)[index].flow;
      columns.add(slot);
    }
    proposed.columns = &columns;
    if (const std::optional<UnknownReason> open = proposed.open()) {
      proposed.parts = {{.reason = *open}, {.kind = OpenPart::Kind::kGuesses, .guesses = written.columns}};
    }
    add_source(context_, scope_,
               {.relation = proposed,
                .name = context_.rules.stored(Name("excluded"), false),
                .qualified_only = true});
    bind_assignments(insert.on_conflict);
    if (insert.on_conflict_where != nullptr)
      bind_filter(context_, scope_, Clause::kWhere, *insert.on_conflict_where, "WHERE");
  }

  void insert_rows(const ast::Insert& insert, const ast::Query& query, std::span<const Name> partitions) {
    if (const auto* const values = query.as<ast::Values>(); values != nullptr && query.with.ctes.empty()) {
      for (const ast::ValuesRow& row : values->rows)
        write_values(context_, scope_, target_, insert.columns, row.values, partitions);
      return;
    }
    const Relation rows = bind_query(context_, query, scope_.outer);
    scope_.influences.push_back({rows.rows, kUnchanged});
    scope_.rows_meaning = rows.rows_meaning;
    if (insert.by_name) return target_.write_by_name(rows, true);
    const auto* const select = query.as<ast::Select>();
    const Span span = select == nullptr || select->items.empty()
                          ? query.span
                          : select->items.front().span.to(select->items.back().span);
    target_.write_row(insert.columns, rows, span, partitions);
  }

  void bind_rows(ast::List<const ast::Table*> from, const ast::Expr* where) {
    add_target();
    for (const ast::Table* table : from) bind_table(context_, scope_, *table);
    // Some engines let FROM name the target again.
    const auto is_target = [&](const Source& source) { return source.name == scope_.sources.front().name; };
    const auto first =
        std::ranges::find_if(scope_.sources, [](const Source& source) { return source.ordinal == 1; });
    if (first == scope_.sources.begin() && std::ranges::count_if(scope_.sources, is_target) > 1)
      scope_.sources.erase(first);
    if (where == nullptr) return;
    const Value condition = bind_filter(context_, scope_, Clause::kWhere, *where, "WHERE");
    context_.tree[scope_.query].where = context_.node_of(condition);
  }

  /// The part of `path` that names the column, past the table's name.
  ast::Path without_table(ast::Path path) const {
    const ast::TableName& table = *change_.target;
    for (std::size_t length = path.size() - 1; length > 0; --length) {
      const Name last = path[length - 1].name.lower();
      if (last == table.alias.name.name.lower() || last == table.name.back().name.lower())
        return path.subspan(length);
    }
    return path;
  }

  void bind_assignments(ast::List<ast::Assignment> assignments) {
    for (const ast::Assignment& assignment : assignments) {
      if (assignment.columns.size() != 1) {
        assign_row(assignment);
        continue;
      }
      Value value = bind_in(context_, scope_, Clause::kSet, *assignment.value);
      const ast::Path path = without_table(assignment.columns.front());
      const std::optional<Slot> column = target_.find(path.front());
      // A field or an element is set, and the column keeps its type.
      const bool sets_part = path.size() > 1 || context_.text.substr(path.back().span.end).starts_with('[');
      if (sets_part) value.operand = {};
      if (column) target_.write(*column, value, path.front().span);
    }
  }

  void assign_row(const ast::Assignment& assignment) {
    std::vector<ast::Identifier> names;
    for (const ast::Path path : assignment.columns) names.push_back(without_table(path).front());
    const Override in_clause(scope_.clause, Clause::kSet);
    const auto* const subquery = assignment.value->as<ast::Subquery>();
    const Relation row = subquery != nullptr
                             ? bind_inner_query(context_, scope_, *subquery->query)
                             : unknown_relation(UnknownReason::kUnsupported,
                                                bind_expression(context_, scope_, *assignment.value).flow);
    if (!names.empty()) target_.write_row(names, row, assignment.value->span);
  }

  void bind_merge(const ast::Merge& merge) {
    add_target();
    bind_table(context_, scope_, *merge.source);
    const Relation source =
        relation_of(context_, expand_sources(context_, scope_, std::span(scope_.sources).subspan(1)));
    if (merge.on != nullptr) bind_filter(context_, scope_, Clause::kJoin, *merge.on, "ON");
    if (!merge.using_columns.empty())
      merge_columns(context_, scope_, 0, 1, ast::JoinKind::kRight, merge.using_columns);
    for (const ast::MergeClause& clause : merge.clauses) {
      // A bare name can only mean the side that has a row.
      for (Source& side : scope_.sources) {
        const ast::MergeMatch absent =
            side.ordinal == 1 ? ast::MergeMatch::kNotMatchedByTarget : ast::MergeMatch::kNotMatchedBySource;
        side.qualified_only = !side.holds_merged && clause.match == absent;
      }
      scope_.add_meaning((static_cast<Fingerprint>(clause.match) * 4) +
                         static_cast<Fingerprint>(clause.action));
      if (clause.condition != nullptr)
        bind_filter(context_, scope_, Clause::kWhere, *clause.condition, "WHEN");
      if (clause.source_columns == ast::MergeColumns::kAllByName) {
        target_.write_by_name(source, false);
      } else if (clause.source_columns == ast::MergeColumns::kAllByPosition) {
        target_.write_row(clause.columns, source, clause.span);
      } else {
        bind_assignments(clause.assignments);
        write_values(context_, scope_, target_, clause.columns, clause.values);
      }
    }
    for (Source& side : scope_.sources) side.qualified_only = false;
  }

  Context& context_;
  const ast::Change& change_;
  Target target_;
  Scope scope_;
};

bool is_same_table(ast::Path left, ast::Path right) {
  return equals_ignoring_case(spelled(left), spelled(right));
}

}  // namespace

Changes bind_change(Context& context, const ast::Statement& statement, Scope* outer) {
  if (statement.kind != StatementKind::kInsert && statement.kind != StatementKind::kUpdate &&
      statement.kind != StatementKind::kDelete && statement.kind != StatementKind::kMerge) {
    return {.returned = unknown_relation(UnknownReason::kEarlierError)};
  }
  const auto& change = static_cast<const ast::Change&>(statement);
  const CteScope ctes(context, change.with, outer);
  return ChangeBinder(context, change, outer).bind();
}

Relation bind_multi_insert(Context& context, const ast::MultiInsert& insert, std::size_t target) {
  Scope scope{.query = context.record_query(resolved::Query::Kind::kChange, insert.span, nullptr)};
  {
    // The statement is bound once for each table, and the first time speaks for the query.
    const Override quietly(context.quiet, target > 0);
    add_source(context, scope, {.relation = bind_query(context, *insert.query, nullptr), .any_name = true});
  }
  const std::vector<ast::Path> names = distinct_targets(insert);
  std::optional<Target> table;
  for (const ast::InsertTarget& into : insert.targets) {
    if (target >= names.size() || !is_same_table(into.table->name, names[target])) continue;
    if (!table) table.emplace(context, *into.table);
    if (into.condition != nullptr) bind_filter(context, scope, Clause::kWhere, *into.condition, "WHEN");
    if (into.values.empty()) table->write_row(into.columns, scope.sources.front().relation, into.table->span);
    write_values(context, scope, *table, into.columns, into.values);
  }
  Relation written = table ? table->finish() : Relation();
  finish_rows(context, scope, written);
  return written;
}

std::vector<ast::Path> distinct_targets(const ast::MultiInsert& insert) {
  std::vector<ast::Path> names;
  for (const ast::InsertTarget& into : insert.targets) {
    if (std::ranges::none_of(names, [&](ast::Path name) { return is_same_table(name, into.table->name); }))
      names.push_back(into.table->name);
  }
  return names;
}

}  // namespace headwater::semantic::binder
