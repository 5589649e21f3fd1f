#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/problem.h"
#include "semantic/bind.h"
#include "semantic/bind/scope.h"
#include "semantic/dialect.h"
#include "semantic/environment.h"

namespace headwater::semantic::binder {

/// A CTE, from the WITH that names it to the end of the statement.
struct Cte {
  enum class State : std::uint8_t {
    kWaiting,
    kBinding,
    kAnchored,  ///< Its first arm is bound, so the others can read it.
    kBound,
  };

  const ast::Cte* syntax = nullptr;
  Scope* outer = nullptr;
  Name name;
  bool recursive = false;
  State state = State::kWaiting;
  Relation relation;
  const ColumnList* anchor = nullptr;  ///< Its columns as it reads them itself.
  DefinitionId definition;
  std::vector<Cte*> reads;
  std::vector<std::size_t> problems;  ///< Those in its body.
  bool reads_itself = false;
  bool used = false;
};

/// A table that the statement reads. Its columns are made once, however often it is mentioned.
struct KnownTable {
  Relation relation;
  DefinitionId definition;
  std::string help;  ///< For a column that it lacks.
};

/// A derivation in the making: see derive.h.
struct Deriving {
  Derivation result;
  /// The steps of the column that an expression names, and of a query's columns, by their ids.
  std::unordered_map<std::size_t, StepId> by_expression;
  std::unordered_map<std::size_t, std::vector<StepId>> by_query;
};

/// The state of binding one statement.
struct Context {
  std::string_view text;
  const Dialect& dialect;
  const NameRules& rules;
  Environment& environment;
  const BindOptions& options;
  resolved::Tree tree;
  std::unique_ptr<Deriving> deriving;  ///< Null unless the options ask for it.

  FlowGraph flows;
  std::vector<FlowId> named;    ///< Each column that the text names.
  std::vector<Name> mentioned;  ///< Each table.
  /// Where the text reads columns. What is bound twice is listed twice.
  std::vector<Span> verified_reads;
  std::vector<UnverifiedRead> unverified_reads;
  std::unordered_map<Name, KnownTable> tables;
  std::unordered_map<Fingerprint, Slot> assumed_columns;
  std::deque<ColumnList> column_lists;
  std::deque<std::vector<Source>> piped_tables;

  std::deque<Cte> all_ctes;
  std::unordered_map<Name, std::vector<Cte*>> ctes;  ///< By name in lower case, the innermost last.
  Cte* current_cte = nullptr;                        ///< The one whose body is being bound.
  std::optional<UnknownReason> hidden_ctes;          ///< A hole in a WITH may define any name.

  int forward_ctes = 0;  ///< How many are being bound ahead of their turn.

  std::vector<Problem> problems;
  bool quiet = false;  ///< Set where we cannot tell a mistake from what the engine allows.
  std::optional<Gap> gap;
  std::vector<Operand> operand_buffer;
  std::vector<Edge> edge_buffer;

  bool has(NameFeature feature) const { return rules.has(feature); }
  Name stored(const ast::Identifier& identifier) const {
    return rules.stored(identifier.name, identifier.quoted);
  }
  bool same_name(Name left, Name right) const { return rules.comparable(left) == rules.comparable(right); }
  /// An empty list that lives as long as the context.
  ColumnList& new_columns() { return column_lists.emplace_back(); }

  void report(Problem problem);
  /// Reports a name that is one slip away from a type's.
  void check_type_name(const ast::TypeName& type);
  void report(Rule rule, Span span, std::string message, std::string help = {});
  /// Reports at the input that the error blames, and says where that got its type.
  void report(const TypeError& error, Span whole, std::span<const Value> inputs);
  /// The type, or an unknown one once the error is reported.
  Type accept(const Typed& typed, Span whole, std::span<const Value> inputs);
  void accept(const Checked& checked, const Value& value);
  /// Whether `count` is over `kMaxColumns`, which is then reported.
  bool has_too_many_columns(std::size_t count, Span span);
  /// Makes the statement partial, unless the cause is an error that was reported.
  void note_gap(UnknownReason reason, Span span, std::string_view description = {});

  /// Good until the next call.
  Operands operands_of(std::span<const Value> values);
  /// The value that is made from these, each by its link.
  FlowId join_flows(std::span<const Value> values);

  // These build the resolved tree.
  DefinitionId define(const resolved::Definition& definition);
  /// Does nothing for a name that has no definition.
  void record_use(Span span, DefinitionId definition);
  QueryId record_query(resolved::Query::Kind kind, Span span, const Scope* outer);
  /// Gives the value its node. The reference is good until the next one is recorded.
  resolved::Expression& record(Value& value, ast::ExprKind kind, Name name,
                               std::span<const Value> children = {});
  /// The value's node. One that has none, such as a hole, is recorded as unknown.
  ExpressionId node_of(const Value& value);
  void record_columns(const Relation& relation);
  /// See `resolved::Tree::spelled_columns`.
  void record_spelling(DefinitionId definition);
  void record_spellings(const ColumnList& columns);
};

inline Type failed_type() { return Type::unknown(UnknownReason::kEarlierError); }

/// Stands for what cannot be known or was reported, and makes `scope` lenient about grouping.
Value unknown_value(Scope& scope, Span span, UnknownReason reason);

/// The name, folded as the engine stores names.
ObjectName object_name(const NameRules& rules, ast::Path path);
/// `a.b.c`, as written but for quotes.
std::string spelled(ast::Path path);
Problem::Note note_at(const Place& place, std::string message);

/// A column that the statement makes, whose name is at `span`.
Slot make_slot(Context& context, Name name, Span span, const Value& value);
/// The same, for a column that no one expression computes.
Slot make_slot(Context& context, Name name, Span span, Type type, FlowId flow, Fingerprint meaning);
/// For a column that passes on unchanged under another name.
Slot renamed_slot(Context& context, const Slot& slot, const ast::Identifier& name);
/// A column that we could not trace to one place gets a new definition.
DefinitionId definition_of(Context& context, const Slot& slot);
std::vector<DefinitionId> definitions_of(Context& context, const ColumnList& columns);

}  // namespace headwater::semantic::binder
