#include "analysis/proven_keys.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "analysis/dependencies.h"
#include "analysis/expressions.h"

namespace headwater::analysis {
namespace {

using ast::ExprKind;
using semantic::ProvenKey;
using semantic::TypeKind;

constexpr std::size_t kMostProvenKeys = 8;
constexpr std::size_t kMostProvenColumns = 16;

const ProvenKeys kNoProvenKeys;

bool is_row_number(const Expression& value) { return value.windowed && value.name == "row_number"; }

/// Whether different values stay different.
bool is_faithful_cast(const Tree& tree, const Expression& value) {
  if (value.kind != ExprKind::kCast || value.children.size() != 1) return false;
  const TypeKind from = tree.child(value, 0).type.kind();
  if (from == TypeKind::kInteger)
    return value.type.kind() == TypeKind::kInteger ||
           (value.type.kind() == TypeKind::kText && value.type.parameters().empty());
  return from == TypeKind::kText && value.type.kind() == TypeKind::kText && value.type.parameters().empty();
}

/// Whether its text reads the CTE whose body it is.
bool is_recursive(const Tree& tree, const Query& operation) {
  return std::ranges::any_of(tree.uses, [&](const resolved::Use& use) {
    const QueryId body = tree[use.definition].query;
    return body && &tree[body] == &operation && operation.span.contains(use.span);
  });
}

/// The keys of one SELECT.
class SelectProof {
 public:
  SelectProof(const Tree& tree, KeyProver& prover, const Query& select)
      : tree_(tree), prover_(prover), select_(select), rows_(tree, prover, select) {}

  ProvenKeys find() && {
    if (select_.distinct && !select_.open) add_key_of(output_terms());
    if (select_.expands) return std::move(keys_);
    if (!select_.distinct_on.empty()) add_key_of(terms_of(select_.distinct_on));
    add_numbered_keys();
    if (select_.grouped) {
      if (!select_.grouping_sets) add_key_of(terms_of(select_.group_keys));
    } else if (select_.sources.empty()) {
      add_proven_key(keys_, {});
    } else {
      for (const SourceId source : rows_.unrepeated_sources()) add_keys_of(source);
    }
    return std::move(keys_);
  }

 private:
  /// One of the values that make a key together.
  struct Term {
    Name name;  ///< Empty if the select does not output it.
    std::optional<Column> column;
    std::optional<std::vector<Column>> inputs;  ///< The columns that alone decide it.
  };

  Name shown_name(Column column) const {
    for (const DefinitionId output : select_.columns) {
      const resolved::Definition& definition = tree_[output];
      if (!select_.stars.empty() && definition.name.lower() == column.name &&
          is_only_from(column.source, output))
        return column.name;
      if (!definition.expression) continue;
      const Expression* value = &tree_[definition.expression];
      if (is_faithful_cast(tree_, *value)) value = &tree_.child(*value, 0);
      if (value->name.lower() == column.name && column_of(tree_, *value) == column)
        return definition.name.lower();
    }
    return {};
  }

  /// A table that is joined to itself has the same definitions on both sides.
  bool is_only_from(SourceId source, DefinitionId column) const {
    return std::ranges::all_of(select_.sources, [&](SourceId each) {
      return std::ranges::contains(tree_[each].columns, column) == (each == source);
    });
  }

  Name output_name(Column column) const {
    if (const Name name = shown_name(column); !name.empty()) return name;
    for (const Column equal : rows_.equals_of(column)) {
      if (const Name name = shown_name(equal); !name.empty()) return name;
    }
    return {};
  }

  Term term_of(ExpressionId value) const {
    if (const std::optional<Column> column = column_of(tree_, tree_[value]))
      return {output_name(*column), column, {{*column}}};
    if (tree_[value].item) value = tree_[value].item;
    Term term;
    if (std::vector<Column> inputs; collect_inputs(tree_, select_, tree_[value], inputs))
      term.inputs = std::move(inputs);
    for (const DefinitionId output : select_.columns) {
      const ExpressionId item = tree_[output].expression;
      // The tree cannot tell two JSON paths apart.
      const auto has_path = [](const Expression& part) { return part.kind == ExprKind::kJsonPath; };
      if (item == value || (item && term.inputs && is_same_expression(tree_, item, value) &&
                            !holds(tree_, tree_[value], has_path))) {
        term.name = name_of(tree_, output);
        break;
      }
    }
    return term;
  }

  std::vector<Term> terms_of(std::span<const ExpressionId> values) const {
    if (values.size() > kMostProvenColumns) return {Term()};
    return std::ranges::to<std::vector>(
        std::views::transform(values, [&](ExpressionId value) { return term_of(value); }));
  }

  std::vector<Term> output_terms() const {
    if (select_.columns.size() > kMostProvenColumns) return {Term()};
    std::vector<Term> terms;
    for (std::size_t position = 0; position < select_.columns.size(); ++position) {
      const Output output = output_of(tree_, select_, position);
      const DefinitionId definition = select_.columns[position];
      Term term = output.expression ? term_of(output.expression) : Term();
      if (!output.expression && output.column && is_only_from(output.column->source, definition))
        term = {.column = output.column, .inputs = {{*output.column}}};
      term.name = name_of(tree_, definition);
      terms.push_back(std::move(term));
    }
    return terms;
  }

  /// Leaves out each term that depends on the others.
  void add_key_of(std::vector<Term> terms) {
    const bool has_rows_of_from = !select_.grouping_sets && !select_.expands;
    for (std::size_t position = terms.size(); has_rows_of_from && position-- > 0;) {
      const std::optional<std::vector<Column>>& inputs = terms[position].inputs;
      if (!inputs) continue;
      Fixed others;
      for (const Term& other : terms) {
        if (other.column && &other != &terms[position]) others.columns.push_back(*other.column);
      }
      if (rows_.close(std::move(others)).has_all(*inputs))
        terms.erase(terms.begin() + static_cast<std::ptrdiff_t>(position));
    }
    add_named(std::ranges::to<ProvenKey>(std::views::transform(terms, &Term::name)));
  }

  void add_named(ProvenKey key) {
    const auto is_plain = [&](Name name) {
      return std::ranges::count(select_.columns, name,
                                [&](DefinitionId each) { return name_of(tree_, each); }) == 1;
    };
    if (!std::ranges::contains(key, Name()) && std::ranges::all_of(key, is_plain))
      add_proven_key(keys_, std::move(key));
  }

  void add_keys_of(SourceId source) {
    for (const ProvenKey& key : prover_.of_source(source)) {
      ProvenKey shown;
      for (const Name name : key) {
        if (!rows_.is_constant({source, name})) shown.push_back(output_name({source, name}));
      }
      add_named(std::move(shown));
    }
  }

  /// A row's number and its partition are a key, of which `= 1` leaves the partition.
  void add_numbered_keys() {
    for (const Expression* condition : conjuncts_of(tree_, select_.qualify)) {
      const Expression* value = compared_with_one(tree_, *condition);
      if (value != nullptr && value->item) value = &tree_[value->item];
      if (value != nullptr && is_row_number(*value)) add_key_of(terms_of(value->partition_keys()));
    }
    for (std::size_t position = 0; position < select_.columns.size(); ++position) {
      const ExpressionId item = tree_[select_.columns[position]].expression;
      if (!item || !is_row_number(tree_[item]) || !output_of(tree_, select_, position).expression) continue;
      std::vector<Term> terms = terms_of(tree_[item].partition_keys());
      terms.push_back({name_of(tree_, select_.columns[position])});
      add_key_of(std::move(terms));
    }
  }

  const Tree& tree_;
  KeyProver& prover_;
  const Query& select_;
  Dependencies rows_;
  ProvenKeys keys_;
};

/// The position of a column in which each arm has a text of its own, such as the name of its origin.
std::optional<std::size_t> find_label(const Tree& tree, const Query& operation) {
  for (std::size_t position = 0; position < operation.columns.size(); ++position) {
    std::set<Name> labels;
    const auto has_own_label = [&](QueryId arm) {
      const ExpressionId item = tree[tree[arm].columns[position]].expression;
      return item && tree[arm].kind == Query::Kind::kSelect && !tree[arm].grouping_sets &&
             tree[item].kind == ExprKind::kLiteral && !is_null_literal(tree[item]) &&
             labels.insert(Name(tree[item].literal).lower()).second;
    };
    if (tree[operation.columns[position]].type.kind() == TypeKind::kText &&
        std::ranges::all_of(operation.arms, has_own_label))
      return position;
  }
  return std::nullopt;
}

}  // namespace

const ProvenKeys& KeyProver::of_query(const Query& query) {
  std::optional<ProvenKeys>& keys = of_queries_[static_cast<std::size_t>(&query - tree_.queries.data())];
  if (keys) return *keys;
  keys.emplace();
  if (depth_ >= kMaxFollowedDepth) return *keys;
  ++depth_;
  if (query.kind == Query::Kind::kSelect) *keys = SelectProof(tree_, *this, query).find();
  if (query.kind == Query::Kind::kSetOperation && !query.open) *keys = of_set_operation(query);
  --depth_;
  return *keys;
}

ProvenKeys KeyProver::of_set_operation(const Query& operation) {
  ProvenKeys keys;
  const auto name_at = [&](std::size_t position) { return name_of(tree_, operation.columns[position]); };
  const auto names = std::ranges::to<ProvenKey>(
      std::views::transform(std::views::iota(0UZ, operation.columns.size()), name_at));
  if (std::ranges::to<std::set>(names).size() < names.size()) return keys;
  if (operation.distinct) add_proven_key(keys, names);
  const auto is_aligned = [&](QueryId arm) { return tree_[arm].columns.size() == names.size(); };
  if (operation.by_name || operation.arms.size() < 2 || !std::ranges::all_of(operation.arms, is_aligned))
    return keys;
  const std::optional<std::size_t> label = find_label(tree_, operation);
  if (!label || is_recursive(tree_, operation)) return keys;

  // The label tells the arms apart, and a key of each arm its rows.
  ProvenKey key = {names[*label]};
  for (const QueryId arm : operation.arms) {
    const ProvenKeys& own = of_query(tree_[arm]);
    if (own.empty()) return keys;
    for (const Name column : own.front())
      key.push_back(names[position_in(tree_, tree_[arm], column).value_or(*label)]);
  }
  add_proven_key(keys, std::move(key));
  return keys;
}

const ProvenKeys& KeyProver::of_source(SourceId source) {
  const ProvenKeys*& keys = of_sources_[source.index()];
  if (keys != nullptr) return *keys;
  keys = &kNoProvenKeys;
  if (const Query* const body = body_of(tree_, source)) {
    keys = &of_query(*body);
  } else if (const Name table = table_of(tree_, source); !table.empty()) {
    if (const semantic::Schema* const schema = tree_.schema_of(table)) keys = &schema->proven_keys;
  }
  return *keys;
}

ProvenKeys proven_keys_of(const Tree& tree) {
  ProvenKeys keys;
  for (const ProvenKey& key : tree.declared_keys) add_proven_key(keys, key);
  if (!tree.shows_result) return keys;
  KeyProver prover(tree);
  for (const ProvenKey& key : prover.of_query(tree[tree.result])) add_proven_key(keys, key);
  return keys;
}

void add_proven_key(ProvenKeys& keys, ProvenKey key) {
  std::ranges::sort(key, std::less<>());
  key.erase(std::ranges::unique(key).begin(), key.end());
  const auto is_part = [&](const ProvenKey& other) {
    return std::ranges::includes(key, other, std::less<>());
  };
  if (key.size() > kMostProvenColumns || std::ranges::any_of(keys, is_part)) return;
  std::erase_if(keys,
                [&](const ProvenKey& other) { return std::ranges::includes(other, key, std::less<>()); });
  if (keys.size() < kMostProvenKeys) keys.push_back(std::move(key));
}

}  // namespace headwater::analysis
