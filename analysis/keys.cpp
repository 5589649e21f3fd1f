#include "analysis/keys.h"

#include <algorithm>
#include <span>
#include <utility>

#include "analysis/expressions.h"
#include "analysis/joined_rows.h"
#include "base/format.h"

namespace headwater::analysis {
namespace {

using ast::ExprKind;
using semantic::Key;

constexpr std::size_t kMostKeys = 8;
/// A longer GROUP BY or DISTINCT mostly lists columns that depend on a few of the others.
constexpr std::size_t kMostGrainColumns = 3;
constexpr std::size_t kMostKeyColumns = 16;

const Keys kNoKeys;

bool is_numbering(const Expression& value) {
  return value.windowed && (value.name == "row_number" || value.name == "rank" || value.name == "dense_rank");
}

/// The keys of one SELECT.
class SelectKeys {
 public:
  SelectKeys(const Tree& tree, KeyFinder& finder, const Query& select)
      : tree_(tree), finder_(finder), select_(select), rows_(tree, finder, select) {}

  Keys find() && {
    if (!rows_.is_understood() || select_.grouping_sets) return {};
    if (!select_.distinct_on.empty()) {
      add_key_of(terms_of(select_.distinct_on), true);
    } else if (const Expression* const numbering = picked_numbering()) {
      add_key_of(terms_of(numbering->partition_keys()), true);
    } else if (select_.distinct) {
      if (!select_.open && select_.columns.size() <= kMostKeyColumns) add_key_of(output_terms(), false);
    } else if (select_.grouped) {
      add_key_of(terms_of(select_.group_keys), false);
    } else {
      add_inherited_keys();
      add_numbered_keys();
    }
    if (!std::ranges::all_of(keys_, is_hidden)) std::erase_if(keys_, is_hidden);
    const bool may_pick = select_.having || (select_.qualify && picked_numbering() == nullptr);
    for (Key& key : keys_) key.is_grain = key.is_grain && !may_pick;
    return std::move(keys_);
  }

 private:
  /// One of the values that make a key together.
  struct Term {
    Name name;
    std::vector<Column> reads;
    bool is_understood = true;
    bool is_column = false;
  };

  /// The call in `qualify row_number() over (...) = 1`, or null.
  const Expression* picked_numbering() const {
    for (const Expression* condition : conjuncts_of(tree_, select_.qualify)) {
      const Expression* value = compared_with_one(tree_, *condition);
      if (value == nullptr) continue;
      if (value->item) value = &tree_[value->item];
      if (is_numbering(*value)) return value;
    }
    return nullptr;
  }

  std::optional<Name> shown_name(Column column) const {
    const resolved::Source& source = tree_[column.source];
    for (const DefinitionId output : select_.columns) {
      const resolved::Definition& definition = tree_[output];
      if (!select_.stars.empty() && definition.name.lower() == column.name &&
          std::ranges::contains(source.columns, output))
        return column.name;
      if (!definition.expression) continue;
      const Expression* value = &tree_[definition.expression];
      // Staging models cast their keys.
      if (value->kind == ExprKind::kCast) value = &tree_.child(*value, 0);
      if (value->name.lower() == column.name && column_of(tree_, *value) == column)
        return definition.name.lower();
    }
    const bool passes_unlisted = source.open && std::ranges::any_of(select_.stars, &resolved::Star::open);
    return passes_unlisted && !position_in(tree_, select_, column.name) ? std::optional(column.name)
                                                                        : std::nullopt;
  }

  Name output_name(Column column) const {
    if (column.name.text().contains('.')) return column.name;
    if (const std::optional<Name> name = shown_name(column)) return *name;
    for (const Column equal : rows_.equals_of(column)) {
      if (const std::optional<Name> name = shown_name(equal)) return *name;
    }
    return Name(formatted("{}.{}", tree_[column.source].name.lower().text(), column.name.text()));
  }

  /// An expression that the select list lacks has no name.
  Name output_name(ExpressionId value) const {
    if (tree_[value].item) value = tree_[value].item;
    for (const DefinitionId output : select_.columns) {
      const ExpressionId item = tree_[output].expression;
      if (item && is_same_expression(tree_, item, value)) return name_of(tree_, output);
    }
    return {};
  }

  Term term_of(ExpressionId index) const {
    const Expression& value = tree_[index];
    if (const std::optional<Column> column = column_of(tree_, value))
      return {output_name(*column), {*column}, true, true};
    Term term{output_name(index)};
    // `select distinct id, first_value(x) over (partition by id ...)` has a row for each `id`.
    const std::span<const ExpressionId> parts =
        value.windowed && !is_numbering(value) ? value.partition_keys() : std::span(&index, 1);
    term.is_understood = !is_numbering(value) && std::ranges::all_of(parts, [&](ExpressionId part) {
      return collect_columns(tree_, select_, tree_[part], term.reads);
    });
    return term;
  }

  std::vector<Term> terms_of(std::span<const ExpressionId> values) const {
    if (values.size() > kMostKeyColumns) return {Term{.is_understood = false}};
    std::vector<Term> terms;
    for (const ExpressionId value : values) terms.push_back(term_of(value));
    return terms;
  }

  std::vector<Term> output_terms() const {
    std::vector<Term> terms;
    for (std::size_t position = 0; position < select_.columns.size(); ++position) {
      const Output output = output_of(tree_, select_, position);
      if (!output.expression) {
        terms.push_back(output.column ? Term{{}, {*output.column}, true, true}
                                      : Term{.is_understood = false});
      } else if (tree_[output.expression].aggregate) {
        continue;
      } else {
        terms.push_back(term_of(output.expression));
      }
      terms.back().name = name_of(tree_, select_.columns[position]);
    }
    return terms;
  }

  bool has_aggregate() const {
    return select_.grouped && std::ranges::any_of(select_.columns, [&](DefinitionId column) {
             const ExpressionId item = tree_[column].expression;
             return item && holds(tree_, tree_[item], &Expression::aggregate);
           });
  }

  /// Leaves out each term that depends on the others. With `is_chosen`, the user wrote the terms down as the
  /// key.
  void add_key_of(std::vector<Term> terms, bool is_chosen) {
    const std::size_t written = terms.size();
    for (std::size_t position = terms.size(); position-- > 0;) {
      Fixed others;
      for (const Term& other : terms) {
        if (other.is_column && &other != &terms[position]) others.columns.push_back(other.reads.front());
      }
      if (terms[position].is_understood && rows_.close(std::move(others)).has_all(terms[position].reads))
        terms.erase(terms.begin() + static_cast<std::ptrdiff_t>(position));
    }
    // We only guess that a join finds one row of a source that has no known key.
    const bool is_guessed = terms.size() < written && rows_.sources().size() > 1 &&
                            std::ranges::any_of(rows_.sources(), [&](SourceId source) {
                              return finder_.of_source(source).empty();
                            });
    Key key{.is_grain = is_chosen || (!is_guessed && terms.size() <= kMostGrainColumns)};
    if (!is_chosen) key.basis = has_aggregate() ? Key::Basis::kGrouped : Key::Basis::kDistinct;
    for (const Term& term : terms) {
      if (term.name.empty()) return;
      key.columns.push_back(term.name);
    }
    add_key(keys_, std::move(key));
  }

  /// A source keeps its keys if each of its rows is joined with at most one row of every other source.
  void add_inherited_keys() {
    if (rows_.sources().empty() && std::ranges::none_of(select_.columns, [&](DefinitionId column) {
          const ExpressionId item = tree_[column].expression;
          return !item || tree_[item].kind == ExprKind::kCall;  // It may be `unnest`.
        })) {
      add_key(keys_, {});
    }
    for (const SourceId source : rows_.sources()) {
      const Keys& keys = finder_.of_source(source);
      if (keys.empty()) continue;
      if (rows_.sources().size() > 1 && rows_.close({.rows = {source}}).rows.size() < rows_.sources().size())
        continue;
      for (const Key& key : keys) {
        Key inherited{.is_grain = rows_.is_grain(source, key), .basis = key.basis};
        for (const Name name : key.columns) {
          if (!rows_.is_constant({source, name})) inherited.columns.push_back(output_name({source, name}));
        }
        add_key(keys_, std::move(inherited));
      }
    }
  }

  /// A row's number and its partition are a key, of which a later `where n = 1` leaves the partition.
  void add_numbered_keys() {
    for (std::size_t position = 0; position < select_.columns.size(); ++position) {
      const ExpressionId item = tree_[select_.columns[position]].expression;
      if (!item || !is_numbering(tree_[item])) continue;
      if (!output_of(tree_, select_, position).expression) continue;
      std::vector<Term> terms = terms_of(tree_[item].partition_keys());
      terms.push_back({.name = name_of(tree_, select_.columns[position]), .is_understood = false});
      add_key_of(std::move(terms), true);
    }
  }

  const Tree& tree_;
  KeyFinder& finder_;
  const Query& select_;
  JoinedRows rows_;
  Keys keys_;
};

}  // namespace

const Keys& KeyFinder::of_query(const Query& query) {
  std::optional<Keys>& keys = of_queries_[static_cast<std::size_t>(&query - tree_.queries.data())];
  if (keys) return *keys;
  keys.emplace();
  if (query.limit && tree_[query.limit].literal == "1") {
    keys->emplace_back();
  } else if (query.kind == Query::Kind::kSelect && depth_ < kMaxFollowedDepth) {
    ++depth_;
    *keys = SelectKeys(tree_, *this, query).find();
    --depth_;
  }
  return *keys;
}

const Keys& KeyFinder::of_source(SourceId source) {
  const Keys*& keys = of_sources_[source.index()];
  if (keys != nullptr) return *keys;
  keys = &kNoKeys;
  if (const Query* const body = body_of(tree_, source)) {
    keys = &of_query(*body);
  } else if (const Name table = table_of(tree_, source); !table.empty()) {
    if (const semantic::Schema* const schema = tree_.schema_of(table)) keys = &schema->keys;
  }
  return *keys;
}

bool is_hidden(const Key& key) {
  return std::ranges::any_of(key.columns, [](Name column) { return column.text().contains('.'); });
}

Keys keys_of(const Tree& tree) {
  Keys keys;
  for (const std::vector<Name>& columns : tree.declared_keys) add_key(keys, {.columns = columns});
  if (!tree.shows_result) return keys;
  KeyFinder finder(tree);
  for (const Key& key : finder.of_query(tree[tree.result])) add_key(keys, key);
  return keys;
}

void add_key(Keys& keys, Key key) {
  std::ranges::sort(key.columns, std::less<>());
  key.columns.erase(std::ranges::unique(key.columns).begin(), key.columns.end());
  if (keys.size() < kMostKeys && !std::ranges::contains(keys, key.columns, &Key::columns))
    keys.push_back(std::move(key));
}

}  // namespace headwater::analysis
