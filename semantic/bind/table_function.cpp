// UNNEST, FLATTEN and other functions in FROM.

#include <algorithm>
#include <utility>
#include <vector>

#include "base/format.h"
#include "semantic/bind/csv_columns.h"
#include "semantic/bind/derive.h"
#include "semantic/bind/expression.h"
#include "semantic/bind/from.h"
#include "semantic/bind/read_name.h"
#include "semantic/bind/table_arguments.h"
#include "semantic/types/type_names.h"

namespace headwater::semantic::binder {
namespace {

using Shape = CallResult::Shape;

bool unnests(const Context& context, Name function) {
  return has_trait(find_table_function(context.dialect, function.text()), FunctionTrait::kUnnests);
}

std::vector<ast::Named> with_named_options(std::span<const ast::Named> arguments) {
  std::vector<ast::Named> named(arguments.begin(), arguments.end());
  for (ast::Named& argument : named) {
    const auto* const equation = argument.value->as<ast::Binary>();
    if (equation == nullptr || equation->op.op != ast::Operator::kEqual || !argument.name.empty()) continue;
    const auto* const name = equation->left->as<ast::ColumnRef>();
    if (name != nullptr && name->parts.size() == 1) argument = {equation->right, name->parts.front()};
  }
  return named;
}

/// One value for each call. `unnest(a, b)` is one call for each array.
std::vector<Value> bind_calls(Context& context, Scope& scope, const ast::TableFunction& table) {
  std::vector<Value> results;
  for (const ast::Call* call : table.calls) {
    const auto is_positional = [](const ast::Named& argument) { return argument.name.empty(); };
    const bool splits = unnests(context, call->name.back().name) && call->arguments.size() > 1 &&
                        std::ranges::all_of(call->arguments, is_positional);
    for (std::size_t index = 0; index < (splits ? call->arguments.size() : 1); ++index) {
      ast::Call part = *call;
      if (splits) part.arguments = call->arguments.subspan(index, 1);
      std::deque<ast::Subquery> tables;
      std::vector<ast::Named> arguments = with_tables_marked(context, part, tables);
      if (context.has(NameFeature::kEqualsNamesOption)) arguments = with_named_options(arguments);
      part.arguments = arguments;
      Value& result = results.emplace_back(bind_table_call(context, scope, part));
      result.name = context.stored(call->name.back());
      if (splits || table.calls.size() > 1) result.operand.type = result.type().nullable();
      scope.add_influence(result, Via::kJoin);
    }
  }
  return results;
}

void add_index(Context& context, Scope& scope, const ast::Identifier& alias, const Value& array) {
  if (alias.empty()) return;
  ColumnList& columns = context.new_columns();
  columns.add(make_slot(context, context.stored(alias), alias.span,
                        bigint_type(context.dialect).with_never_null(true),
                        context.flows.follow(array.flow, {}), combine(array.fingerprints.meaning, 1)));
  add_source(context, scope, {.relation = {.columns = &columns, .placed = 1}, .span = alias.span});
}

bool is_open(const Value& result) {
  return result.shape == Shape::kTable && result.type().kind() != TypeKind::kStruct;
}

/// The columns of all the calls, side by side.
class FunctionColumns {
 public:
  FunctionColumns(Context& context, const ast::TableFunction& table, const std::vector<Value>& results)
      : context_(context), table_(table), results_(results), columns_(context.new_columns()) {}

  Relation make() {
    std::size_t spare = spare_aliases();
    for (const Value& result : results_) {
      if (is_open(result) && spare > 0) {
        add_guessed(result, std::exchange(spare, 1));
      } else if (result.shape == Shape::kTable) {
        add_all(function_columns(context_, result));
      } else {
        add_single(result);
      }
    }
    if (table_.with_ordinality) {
      const Value& first = results_.front();
      add(make_slot(context_, context_.rules.stored(Name("ordinality"), false), table_.span,
                    bigint_type(context_.dialect).with_never_null(true),
                    context_.flows.follow(first.flow, {}), combine(first.fingerprints.meaning, 1)));
    }
    relation_.columns = &columns_;
    return relation_;
  }

 private:
  /// How many of the column aliases the first call of unknown type must account for, the others having one
  /// each.
  std::size_t spare_aliases() const {
    std::size_t taken = table_.with_ordinality ? 1 : 0;
    for (const Value& result : results_)
      taken += result.shape == Shape::kTable && !is_open(result) ? result.type().fields().size() : 1;
    const std::size_t aliases = table_.alias.columns.size();
    if (aliases == 0) return 0;
    return aliases >= taken ? aliases - taken + 1 : 1;
  }

  void add(const Slot& slot) {
    columns_.add(slot);
    if (relation_.is_counted()) relation_.placed = columns_.size();
  }

  void add_all(const Relation& relation) {
    for (const Slot& slot : *relation.columns) add(slot);
    relation_.parts.insert(relation_.parts.end(), relation.parts.begin(), relation.parts.end());
  }

  void add_guessed(const Value& result, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
      Slot slot = make_slot(context_, result.name, result.span, result.type(),
                            count == 1 ? result.flow : context_.flows.follow(result.flow, {}),
                            combine(result.fingerprints.meaning, index));
      slot.step = derive(context_, result.name, result);
      add(slot);
    }
    if (context_.rules.column_lists != ColumnLists::kExact && !unnests(context_, result.name) &&
        &result == &results_.back() && !table_.with_ordinality) {
      add_all(function_columns(context_, result));
    }
  }

  void add_single(const Value& result) {
    const ast::Identifier& alias = table_.alias.name;
    const bool takes_alias =
        context_.has(NameFeature::kAliasNamesSetColumn) && !alias.empty() && results_.size() == 1;
    const Name name = takes_alias                         ? context_.stored(alias)
                      : context_.rules.set_column.empty() ? result.name
                                                          : context_.rules.set_column;
    add(make_slot(context_, name, takes_alias ? alias.span : result.span, result));
    if (result.type().is_known() || !context_.has(NameFeature::kAliasNamesSetColumn) ||
        !unnests(context_, result.name))
      return;
    // An array of a composite type gives its fields as columns.
    if (table_.alias.columns.size() > columns_.size() + (table_.with_ordinality ? 1 : 0) &&
        results_.size() == 1) {
      add_guessed(result, table_.alias.columns.size() - columns_.size() - (table_.with_ordinality ? 1 : 0));
    } else if (table_.alias.columns.empty() && result.type().reason() != UnknownReason::kEarlierError) {
      relation_.parts.push_back(fields_of(context_, result, Via::kTransformation).parts.front());
      relation_.parts.back().unlikely = true;
    }
  }

  Context& context_;
  const ast::TableFunction& table_;
  const std::vector<Value>& results_;
  ColumnList& columns_;
  Relation relation_;
};

/// JSON_TABLE and its like give the columns that the query lists.
Relation listed_columns(Context& context, const ast::TableFunction& table,
                        const std::vector<Value>& results) {
  const FlowId flow = context.flows.follow(context.join_flows(results), {});
  return {.parts = {{.flow = flow,
                     .meaning = combine(results.front().fingerprints.meaning, table.alias.columns.size())}}};
}

std::optional<Relation> csv_of_call(Context& context, const ast::TableFunction& table) {
  const ast::Call& call = *table.calls.front();
  if (table.calls.size() > 1 || table.with_ordinality || call.arguments.empty() ||
      !has_trait(find_table_function(context.dialect, call.name.back().name.text()),
                 FunctionTrait::kReadsCsv))
    return std::nullopt;
  const auto* const path = call.arguments.front().value->as<ast::Literal>();
  if (path == nullptr) return std::nullopt;
  return csv_columns(context, path->text, table.span, with_named_options(call.arguments.subspan(1)));
}

}  // namespace

void bind_table_function(Context& context, Scope& scope, const ast::TableFunction& table) {
  if (table.calls.size() == 1) {
    if (std::optional<Relation> relation = bind_passing_call(context, scope, *table.calls.front())) {
      add_aliased(context, scope, {.relation = std::move(*relation)}, table);
      return;
    }
  }
  const bool lists_columns = !table.alias.columns.empty() && table.alias.columns.front().type != nullptr;
  const std::vector<Value> results = bind_calls(context, scope, table);
  if (results.empty()) {
    add_aliased(context, scope, {.relation = unknown_relation(UnknownReason::kEarlierError)}, table);
    return;
  }
  const Value& first = results.front();
  Source source;
  if (lists_columns) {
    source.relation = listed_columns(context, table, results);
  } else if (std::optional<Relation> file = csv_of_call(context, table)) {
    source.relation = std::move(*file);
  } else if (context.has(NameFeature::kValueTables) && unnests(context, first.name)) {
    source = value_table(context, first, table.alias.name);
  } else {
    source.relation = FunctionColumns(context, table, results).make();
    source.is_function = true;
  }
  if (!context.has(NameFeature::kValueTables)) source.name = first.name;
  add_aliased(context, scope, std::move(source), table);
  add_index(context, scope, table.index_alias, first);
}

void bind_array_path(Context& context, Scope& scope, const ast::TableName& table) {
  Value element = read_name(context, scope, table.name);
  scope.add_influence(element, Via::kJoin);
  const Type type = element.type();
  if (type.kind() == TypeKind::kArray) {
    element.operand.type = type.element();
  } else if (type.is_known() && type.kind() != TypeKind::kVariant) {
    context.report(rules::kTypeMismatch, element.span,
                   formatted("FROM needs a table or an array, not `{}`", type.spelling()));
    element.operand.type = failed_type();
  }
  element.flow = context.flows.follow(element.flow, kReshaped);
  element.fingerprints.add(0);
  Source source =
      value_table(context, element, table.alias.name.empty() ? table.name.back() : table.alias.name);
  source.name = context.stored(table.name.back());
  add_aliased(context, scope, std::move(source), table);
  add_index(context, scope, table.index_alias, element);
}

Relation function_columns(Context& context, const Value& call) {
  Relation relation = fields_of(context, call, Via::kTransformation);
  if (call.spreads_fields) return relation;
  // These are the function's own columns, such as `key` and `value`, and no fields of its argument.
  for (OpenPart& part : relation.parts) part.kind = OpenPart::Kind::kDerived;
  ColumnList& columns = context.new_columns();
  for (Slot slot : *relation.columns) {
    slot.flow = call.flow;
    columns.add(slot);
  }
  relation.columns = &columns;
  return relation;
}

Source value_table(Context& context, const Value& element, const ast::Identifier& alias) {
  const Name name = alias.empty() ? context.rules.numbered_columns.at(0) : context.stored(alias);
  Slot slot = make_slot(context, name, alias.empty() ? element.span : alias.span, element);
  slot.unnamed = alias.empty();
  Source source{.element = slot};
  const Type type = element.type();
  if (context.has(NameFeature::kValueTables) && (type.is_unknown() || type.kind() == TypeKind::kStruct)) {
    source.relation = fields_of(context, element);
    for (OpenPart& part : source.relation.parts) part.whole = name.lower();
  } else {
    ColumnList& columns = context.new_columns();
    columns.add(slot);
    source.relation = {.columns = &columns, .placed = 1};
  }
  return source;
}

}  // namespace headwater::semantic::binder
