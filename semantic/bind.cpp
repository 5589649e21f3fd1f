#include "semantic/bind.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "parser/ast_statement.h"
#include "semantic/bind/column_reads.h"
#include "semantic/bind/doomed_casts.h"
#include "semantic/bind/from.h"
#include "semantic/bind/holes.h"
#include "semantic/bind/query.h"
#include "semantic/bind/statement.h"
#include "semantic/types/typing.h"

namespace headwater::semantic {
namespace {

using ast::StatementKind;
using binder::Context;
using binder::OpenPart;
using binder::Relation;

Relation bind_bare_query(Context& context, const ast::Query& query, bool is_stored) {
  Relation relation = binder::bind_query(context, query, nullptr);
  if (relation.form == ast::SelectAs::kValue && relation.size() == 1) {
    const Relation fields = binder::value_table(context, relation.value_at(0), {}).relation;
    relation.columns = fields.columns;
    relation.parts = fields.parts;
    return relation;
  }
  return is_stored ? binder::as_stored(context, relation) : relation;
}

Relation bind_statement(Context& context, const ast::Statement& statement, const BindOptions& options) {
  switch (statement.kind) {
    case StatementKind::kQuery:
      return bind_bare_query(context, *statement.get<ast::QueryStatement>().query, options.stored);
    case StatementKind::kCreateTable:
      return binder::bind_create_table(context, statement.get<ast::CreateTable>());
    case StatementKind::kAlterTable:
      return binder::bind_alter_table(context, statement.get<ast::AlterTable>());
    case StatementKind::kInsert:
    case StatementKind::kUpdate:
    case StatementKind::kDelete:
    case StatementKind::kMerge: return binder::bind_change(context, statement, nullptr).written;
    case StatementKind::kMultiInsert:
      return binder::bind_multi_insert(context, statement.get<ast::MultiInsert>(), options.target);
    case StatementKind::kUnfollowed: {
      const UnknownReason reason = statement.get<ast::UnfollowedStatement>().reason;
      context.note_gap(reason, statement.span);
      return binder::unknown_relation(reason);
    }
    default: return {};
  }
}

SchemaPtr schema_of(const Context& context, const Relation& relation) {
  Schema schema{.open = relation.open()};
  schema.columns.reserve(relation.size());
  for (const binder::Slot& slot : *relation.columns) {
    schema.columns.push_back({.name = slot.name,
                              .type = column_type(context.dialect, slot.type()),
                              .any_case = slot.any_case,
                              .is_described = slot.is_described});
  }
  for (const OpenPart& part : relation.parts) {
    if (schema.open) break;
    if (part.kind == OpenPart::Kind::kStale) schema.origin = Schema::Origin::kCatalog;
    if (part.kind == OpenPart::Kind::kRetired && !schema.may_be_stale())
      schema.origin = Schema::Origin::kHistory;
    if (part.kind != OpenPart::Kind::kGuesses) continue;
    for (const binder::Slot& guess : *part.guesses) schema.excused.push_back(guess.name);
  }
  return std::make_shared<const Schema>(std::move(schema));
}

void add_lineage(Context& context, const Relation& relation, BoundStatement& bound) {
  std::vector<binder::FlowId> roots;
  roots.reserve(relation.size() + 1);
  for (const binder::Slot& slot : *relation.columns) roots.push_back(slot.flow);
  roots.push_back(relation.rows);
  std::vector<std::vector<ColumnSource>> sources = binder::fold_flows(context.flows, roots);

  bound.columns.reserve(relation.size());
  for (const binder::Slot& slot : *relation.columns) {
    const Span span = relation.star.empty() ? slot.item : relation.star;
    bound.columns.push_back({span, slot.step, std::move(sources[bound.columns.size()]), slot.meaning});
  }
  bound.influences = std::move(sources.back());
  bound.rows_meaning = relation.rows_meaning;
  for (const OpenPart& part : relation.parts) {
    if (!part.pass.relation.empty()) bound.passes.push_back(part.pass);
    if (part.meaning != 0) bound.rows_meaning = combine(bound.rows_meaning, part.meaning);
  }
  roots.insert(roots.end(), context.named.begin(), context.named.end());
  bound.reads = binder::list_reads(context.flows, roots, std::move(context.mentioned));
}

/// In the order of the text. A named window or a repeated expression is bound more than once, and reported
/// once.
std::vector<Problem> take_problems(Context& context) {
  binder::excuse_unused_ctes(context);
  std::vector<Problem> problems = std::move(context.problems);
  if (context.gap || context.options.compares_values) {
    std::erase_if(problems, [&](const Problem& problem) {
      return binder::may_be_mended_by_hole(problem, context.text);
    });
  }
  const auto key = [](const Problem& problem) { return std::tie(problem.span, problem.message); };
  std::ranges::stable_sort(problems, {}, key);
  const auto repeats = std::ranges::unique(problems, {}, key);
  problems.erase(repeats.begin(), repeats.end());
  return problems;
}

void record_declared_keys(resolved::Tree& tree, const ast::CreateTable& create) {
  for (const ast::List<ast::Identifier> columns : create.keys) {
    std::vector<Name>& key = tree.declared_keys.emplace_back();
    for (const ast::Identifier& column : columns) key.push_back(column.name.lower());
  }
}

std::shared_ptr<const resolved::Tree> finish_tree(Context& context, const ast::Statement& statement,
                                                  const Relation& relation) {
  resolved::Tree& tree = context.tree;
  std::ranges::stable_sort(tree.uses, {}, &resolved::Use::span);
  const auto repeats = std::ranges::unique(
      tree.uses, {}, [](const resolved::Use& use) { return std::pair(use.span, use.definition); });
  tree.uses.erase(repeats.begin(), repeats.end());
  context.record_columns(relation);
  tree.result = relation.query;
  const auto* const create = statement.as<ast::CreateTable>();
  if (create != nullptr) record_declared_keys(tree, *create);
  tree.shows_result =
      tree.result && (create != nullptr ? create->columns.empty() : statement.kind == StatementKind::kQuery);
  return std::make_shared<const resolved::Tree>(std::move(tree));
}

}  // namespace

BoundStatement bind(const ast::Statement& statement, std::string_view text, const Dialect& dialect,
                    Environment& environment, const BindOptions& options) {
  Context context{.text = text,
                  .dialect = dialect,
                  .rules = dialect.names(),
                  .environment = environment,
                  .options = options};
  if (options.derives) context.deriving = std::make_unique<binder::Deriving>(Derivation{&dialect.syntax()});
  const Relation relation = bind_statement(context, statement, options);

  BoundStatement bound{.schema = schema_of(context, relation)};
  add_lineage(context, relation, bound);
  binder::list_column_reads(context, bound);
  binder::check_doomed_casts(context);
  bound.problems = take_problems(context);
  bound.gap = std::move(context.gap);
  if (const auto* const create = statement.as<ast::CreateFunction>())
    bound.function = binder::bind_create_function(context, *create);
  bound.tree = finish_tree(context, statement, relation);
  if (context.deriving)
    bound.derivation = std::make_shared<const Derivation>(std::move(context.deriving->result));
  return bound;
}

}  // namespace headwater::semantic
