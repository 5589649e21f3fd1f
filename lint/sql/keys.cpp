#include "lint/sql/keys.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/format.h"
#include "lint/sql/conditions.h"
#include "lint/sql/joined_rows.h"

namespace headwater::lint {
namespace {

using ast::ExprKind;
using semantic::Key;

constexpr std::size_t kMostKeys = 8;
/// A longer GROUP BY or DISTINCT mostly lists what a few of its columns decide.
constexpr std::size_t kMostGrainColumns = 3;
constexpr std::size_t kMostKeyColumns = 16;

const Keys kNoKeys;

bool is_hidden(const Key& key) {
  return std::ranges::any_of(key.columns, [](Name column) { return column.text().contains('.'); });
}

bool is_numbering(const Expression& value) {
  return value.windowed && (value.name == "row_number" || value.name == "rank" || value.name == "dense_rank");
}

std::span<const Index> partition_of(const Expression& call) {
  return std::span(call.children).last(call.partition_keys + call.order_keys).first(call.partition_keys);
}

/// The keys of one SELECT.
class SelectKeys {
 public:
  SelectKeys(const Statement& statement, KeyFinder& finder, const Query& select)
      : statement_(statement), finder_(finder), select_(select), rows_(statement, finder, select) {}

  Keys find() && {
    if (!rows_.is_understood() || select_.grouping_sets) return {};
    if (!select_.distinct_on.empty()) {
      add_key_of(terms_of(select_.distinct_on), true);
    } else if (const Expression* const numbering = picked_numbering()) {
      add_key_of(terms_of(partition_of(*numbering)), true);
    } else if (select_.distinct) {
      if (!select_.open && select_.columns.size() <= kMostKeyColumns) add_key_of(output_terms(), false);
    } else if (select_.grouped) {
      add_key_of(terms_of(select_.group_keys), false);
    } else {
      add_inherited_keys();
      add_numbered_keys();
    }
    if (!std::ranges::all_of(keys_, is_hidden)) std::erase_if(keys_, is_hidden);
    const bool may_pick =
        select_.having != kNone || (select_.qualify != kNone && picked_numbering() == nullptr);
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
    for (const Expression* condition : conjuncts_of(statement_, select_.qualify)) {
      const Expression* value = compared_with_one(statement_, *condition);
      if (value == nullptr) continue;
      if (value->kind == ExprKind::kColumnRef && value->source == kNone && value->definition != kNone) {
        const Index item = statement_.detail.definitions[value->definition].expression;
        if (item != kNone) value = &statement_.expression(item);
      }
      if (is_numbering(*value)) return value;
    }
    return nullptr;
  }

  std::optional<Name> shown_name(Column column) const {
    const Detail::Source& source = statement_.detail.sources[column.source];
    for (const Index output : select_.columns) {
      const Detail::Definition& definition = statement_.detail.definitions[output];
      if (!select_.stars.empty() && definition.name.lower() == column.name &&
          std::ranges::contains(source.columns, output))
        return column.name;
      if (definition.expression == kNone) continue;
      const Expression* value = &statement_.expression(definition.expression);
      // Staging models cast their keys.
      if (value->kind == ExprKind::kCast) value = &statement_.child(*value, 0);
      if (value->name.lower() == column.name && statement_.column_of(select_, *value) == column)
        return definition.name.lower();
    }
    const bool passes_unlisted = source.open && std::ranges::any_of(select_.stars, &Detail::Star::open);
    return passes_unlisted && !statement_.position_in(select_, column.name) ? std::optional(column.name)
                                                                            : std::nullopt;
  }

  Name output_name(Column column) const {
    if (column.name.text().contains('.')) return column.name;
    if (const std::optional<Name> name = shown_name(column)) return *name;
    for (const Column equal : rows_.equals_of(column)) {
      if (const std::optional<Name> name = shown_name(equal)) return *name;
    }
    return Name(
        formatted("{}.{}", statement_.detail.sources[column.source].name.lower().text(), column.name.text()));
  }

  /// An expression that the select list lacks has no name.
  Name output_name(Index value) const {
    const std::string_view text = statement_.expression(value).span.in(statement_.text);
    for (const Index output : select_.columns) {
      const Index item = statement_.detail.definitions[output].expression;
      if (item != kNone && (item == value || statement_.expression(item).span.in(statement_.text) == text))
        return statement_.name_of(output);
    }
    return {};
  }

  Term term_of(Index index) const {
    const Expression& value = statement_.expression(index);
    if (const std::optional<Column> column = statement_.column_of(select_, value))
      return {output_name(*column), {*column}, true, true};
    Term term{output_name(index)};
    // `select distinct id, first_value(x) over (partition by id ...)` has a row for each `id`.
    const std::span<const Index> parts =
        value.windowed && !is_numbering(value) ? partition_of(value) : std::span(&index, 1);
    term.is_understood = !is_numbering(value) && std::ranges::all_of(parts, [&](Index part) {
      return statement_.collect_columns(select_, statement_.expression(part), term.reads);
    });
    return term;
  }

  std::vector<Term> terms_of(std::span<const Index> values) const {
    if (values.size() > kMostKeyColumns) return {Term{.is_understood = false}};
    std::vector<Term> terms;
    for (const Index value : values) terms.push_back(term_of(value));
    return terms;
  }

  std::vector<Term> output_terms() const {
    std::vector<Term> terms;
    for (std::size_t position = 0; position < select_.columns.size(); ++position) {
      const Output output = statement_.output_of(select_, position);
      if (output.expression == kNone) {
        terms.push_back(output.column ? Term{{}, {*output.column}, true, true}
                                      : Term{.is_understood = false});
      } else if (statement_.expression(output.expression).aggregate) {
        continue;
      } else {
        terms.push_back(term_of(output.expression));
      }
      terms.back().name = statement_.name_of(select_.columns[position]);
    }
    return terms;
  }

  /// Leaves out each term that the others decide. `is_chosen`: the user wrote them down as the key.
  void add_key_of(std::vector<Term> terms, bool is_chosen) {
    const std::size_t written = terms.size();
    for (std::size_t position = terms.size(); position-- > 0;) {
      JoinedRows::Fixed others;
      for (const Term& other : terms) {
        if (other.is_column && &other != &terms[position]) others.columns.push_back(other.reads.front());
      }
      if (terms[position].is_understood && rows_.close(std::move(others)).has_all(terms[position].reads))
        terms.erase(terms.begin() + static_cast<std::ptrdiff_t>(position));
    }
    // That a source with no known key is decided by a join is only a guess.
    const bool is_guessed =
        terms.size() < written && rows_.sources().size() > 1 &&
        std::ranges::any_of(rows_.sources(), [&](Index source) { return finder_.of_source(source).empty(); });
    Key key{.is_grain = is_chosen || (!is_guessed && terms.size() <= kMostGrainColumns)};
    for (const Term& term : terms) {
      if (term.name.empty()) return;
      key.columns.push_back(term.name);
    }
    add_key(keys_, std::move(key));
  }

  /// Those of each source whose row decides the rows of all the others.
  void add_inherited_keys() {
    if (rows_.sources().empty() && std::ranges::none_of(select_.columns, [&](Index column) {
          const Index item = statement_.detail.definitions[column].expression;
          return item == kNone || statement_.expression(item).kind == ExprKind::kCall;  // It may be `unnest`.
        })) {
      add_key(keys_, {});
    }
    for (const Index source : rows_.sources()) {
      const Keys& keys = finder_.of_source(source);
      if (keys.empty()) continue;
      if (rows_.sources().size() > 1 && rows_.close({.rows = {source}}).rows.size() < rows_.sources().size())
        continue;
      for (const Key& key : keys) {
        Key inherited{.is_grain = rows_.is_grain(source, key)};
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
      const Index item = statement_.detail.definitions[select_.columns[position]].expression;
      if (item == kNone || !is_numbering(statement_.expression(item))) continue;
      if (statement_.output_of(select_, position).expression == kNone) continue;
      std::vector<Term> terms = terms_of(partition_of(statement_.expression(item)));
      terms.push_back({.name = statement_.name_of(select_.columns[position]), .is_understood = false});
      add_key_of(std::move(terms), true);
    }
  }

  const Statement& statement_;
  KeyFinder& finder_;
  const Query& select_;
  JoinedRows rows_;
  Keys keys_;
};

}  // namespace

const Keys& KeyFinder::of_query(const Query& query) {
  std::optional<Keys>& keys =
      of_queries_[static_cast<std::size_t>(&query - statement_.detail.queries.data())];
  if (keys) return *keys;
  keys.emplace();
  if (query.limit != kNone && statement_.expression(query.limit).literal == "1") {
    keys->emplace_back();
  } else if (query.kind == ast::QueryKind::kSelect && depth_ < kMaxFollowedDepth) {
    ++depth_;
    *keys = SelectKeys(statement_, *this, query).find();
    --depth_;
  }
  return *keys;
}

const Keys& KeyFinder::of_source(Index source) {
  const Keys*& keys = of_sources_[source];
  if (keys != nullptr) return *keys;
  keys = &kNoKeys;
  if (const Query* const body = statement_.body_of(source)) {
    keys = &of_query(*body);
  } else if (const Name table = statement_.table_of(source); !table.empty()) {
    if (const semantic::Schema* const schema = statement_.schema_of(table)) keys = &schema->keys;
  }
  return *keys;
}

void add_key(Keys& keys, Key key) {
  std::ranges::sort(key.columns, std::less<>());
  key.columns.erase(std::ranges::unique(key.columns).begin(), key.columns.end());
  if (keys.size() < kMostKeys && !std::ranges::contains(keys, key.columns, &Key::columns))
    keys.push_back(std::move(key));
}

}  // namespace headwater::lint
