#include <algorithm>
#include <utility>

#include "analysis/joined_rows.h"
#include "analysis/keys.h"
#include "base/format.h"
#include "base/text.h"
#include "lint/levels.h"
#include "lint/statement.h"

namespace headwater::lint::join_fan_out {
namespace {

constexpr Rule kRule{"join-fan-out", Severity::kWarning};

const Option kIdNames{
    "id_names", "Patterns for columns that identify a row.", {"id", "*_id", "*_key", "*_sk", "*_fk"}};
const Option kInstantNames{"instant_names",
                           "Patterns for points in time. A join on one is taken to find one row.",
                           {"*timestamp", "*_time", "*_at"}};
const Option kGrainNames{"grain_names",
                         "Patterns for other columns that tell rows apart, whatever their type.",
                         {"*date", "*day", "*week", "*month", "*year", "*_at", "*number"}};

/// Why a select gives the same row of one source several times.
struct FanOut {
  SourceId repeated;
  SourceId repeating;
  const semantic::Key* key;
  std::vector<Name> joined_on;
};

/// The columns of one select that an aggregate reads, and those that are the same within each group.
struct Reading {
  std::vector<Column> measured;
  std::vector<Column> grouped;
};

class FanOutSearch {
 public:
  explicit FanOutSearch(const Statement& statement)
      : tree_(statement.tree), settings_(statement.settings), keys_(statement.tree) {}

  std::optional<FanOut> find(const Query& select, const Reading& reading, int depth = 0) {
    const auto has_other_source = [&](Column column) {
      return column.source != reading.measured.front().source;
    };
    if (reading.measured.empty() || std::ranges::any_of(reading.measured, has_other_source))
      return std::nullopt;
    const SourceId source = reading.measured.front().source;
    if (select.sources.size() > 1) return find_in_join(select, source, reading);

    // The join may be in a CTE, if nothing in between can have picked rows.
    const Query* const body = body_of(tree_, source);
    if (body == nullptr || select.where || depth > kMaxFollowedDepth || !keeps_every_row(*body))
      return std::nullopt;
    Reading inner;
    if (!follow_outputs(tree_, *body, reading.measured, inner.measured) ||
        !follow_outputs(tree_, *body, reading.grouped, inner.grouped))
      return std::nullopt;
    return find(*body, inner, depth + 1);
  }

 private:
  bool is_among(const Option& patterns, Name column) const {
    return lint::is_among(settings_, kRule, patterns, column);
  }

  /// Whether a join on these columns is likely to find several rows. A join on several columns outside the
  /// key is probably on the natural key from which a surrogate key was made.
  bool finds_several(SourceId source, const semantic::Key& key, std::span<const Name> joined_on) const {
    const auto is_in_key = [&](Name column) { return std::ranges::contains(key.columns, column); };
    if (joined_on.empty() || !std::ranges::all_of(joined_on, is_in_key)) return joined_on.size() == 1;
    return std::ranges::any_of(key.columns, [&](Name column) {
      return !std::ranges::contains(joined_on, column) && tells_rows_apart(source, column);
    });
  }

  /// Whether a column of a key is likely to be part of the grain. A flag or an amount is mostly in a GROUP BY
  /// only so that it can be selected.
  bool tells_rows_apart(SourceId source, Name column) const {
    using semantic::TypeKind;
    if (is_among(kIdNames, column) || is_among(kGrainNames, column)) return true;
    return std::ranges::any_of(tree_[source].columns, [&](DefinitionId each) {
      const semantic::Type type = tree_[each].type;
      const bool is_whole =
          type.kind() == TypeKind::kInteger ||
          (type.kind() == TypeKind::kDecimal && std::ranges::contains(type.parameters(), 0));
      return name_of(tree_, each) == column &&
             (is_whole || (type.kind() >= TypeKind::kText && type.kind() <= TypeKind::kUuid));
    });
  }

  std::optional<FanOut> find_in_join(const Query& select, SourceId source, const Reading& reading) {
    const JoinedRows rows(tree_, keys_, select);
    if (!rows.is_understood()) return std::nullopt;
    const auto is_named_as_id = [&](Name column) { return is_among(kIdNames, column); };
    const auto is_named_as_instant = [&](Name column) { return is_among(kInstantNames, column); };
    const Fixed by_row = rows.close({.rows = {source}});
    const Fixed in_group = rows.close({.rows = {source}, .columns = reading.grouped});
    for (const SourceId other : rows.sources()) {
      if (std::ranges::contains(in_group.rows, other)) continue;
      // `from items join products` looks a price up for each item, and means to count it each time.
      const bool looks_up = std::ranges::contains(rows.close({.rows = {other}}).rows, source);
      if (other < source && looks_up) continue;
      std::vector<Name> joined_on = rows.joined_columns(other, by_row);
      // Unless the join is on a known key, a part of one or ids, its columns are probably a key of `other`
      // that nobody declared.
      const bool joins_on_key = looks_up && !keys_.of_source(source).empty() &&
                                std::ranges::none_of(joined_on, is_named_as_instant);
      const bool joins_on_ids = joins_on_key || std::ranges::all_of(joined_on, is_named_as_id);
      for (const semantic::Key& key : keys_.of_source(other)) {
        const auto is_in_key = [&](Name column) { return std::ranges::contains(key.columns, column); };
        if (!joins_on_ids && (key.basis == semantic::Key::Basis::kDistinct || is_hidden(key) ||
                              std::ranges::any_of(joined_on, is_named_as_instant) ||
                              !std::ranges::all_of(joined_on, is_in_key)))
          continue;
        if (rows.is_grain(other, key) && finds_several(other, key, joined_on))
          return FanOut{source, other, &key, std::move(joined_on)};
      }
    }
    return std::nullopt;
  }

  const Tree& tree_;
  const project::LintSettings& settings_;
  KeyFinder keys_;
};

void report(const Statement& statement, const Expression& aggregate, const FanOut& fan_out) {
  const Tree& tree = statement.tree;
  statement.report(
      {.rule = kRule,
       .span = aggregate.span,
       .message = formatted("{} counts a row of {} once for each match in {}", statement.code(aggregate.span),
                            statement.label(fan_out.repeated), statement.label(fan_out.repeating)),
       .help = formatted("aggregate {} by {} before the join", statement.label(fan_out.repeating),
                         listed(fan_out.joined_on)),
       .notes = {{formatted("this has a row for each {}, but is joined on {}", listed(fan_out.key->columns),
                            listed(fan_out.joined_on)),
                  tree[fan_out.repeating].span}}});
}

SourceId first_source(const Tree& tree, const Expression& value) {
  if (value.kind == ast::ExprKind::kColumnRef) return value.source;
  for (const ExpressionId child : value.children) {
    if (const SourceId source = first_source(tree, tree[child])) return source;
  }
  return {};
}

void check_rule(const Statement& statement) {
  // What a hole hides may be a filter or a key of the join.
  if (statement.bound.gap) return;
  const Tree& tree = statement.tree;
  if (std::ranges::none_of(tree.queries, [](const Query& query) { return query.sources.size() > 1; })) return;
  FanOutSearch search(statement);
  std::vector<SourceId> reported;
  for (const Expression& call : tree.expressions) {
    if (!call.aggregate || call.distinct ||
        (call.name != "sum" && call.name != "avg" && call.name != "count"))
      continue;
    const SourceId measured = first_source(tree, call);
    if (!measured) continue;
    const Query* const select = &tree[tree[measured].owner];
    Reading reading;
    const auto add_group_key = [&](ExpressionId key) {
      return collect_columns(tree, *select, tree[key], reading.grouped);
    };
    if (!collect_columns(tree, *select, call, reading.measured) ||
        !std::ranges::all_of(select->group_keys, add_group_key))
      continue;
    const std::optional<FanOut> fan_out = search.find(*select, reading);
    // One join is one mistake, however many aggregates it spoils.
    if (!fan_out || std::ranges::contains(reported, fan_out->repeating)) continue;
    reported.push_back(fan_out->repeating);
    report(statement, call, *fan_out);
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "A SUM, AVG or COUNT sees the same row several times because of a join.",
         R"(A join to a relation with a finer grain repeats each row once for every match, and totals grow with no error.

The rule needs a key of the joined relation that the join does not cover. Keys come from `unique` and
`unique_combination_of_columns` tests, constraints, `CREATE TABLE`, GROUP BY, DISTINCT and `row_number() = 1`, and are carried
through CTEs and models. It is silent where a filter such as `is_current` may leave one match, and for a value that is looked up,
as a price is in `from items join products`. The join must be on a known key, on a part of one or on columns named like ids, and what it leaves of the
other key must be more than a flag or an amount. If a join is in fact one to one, say so with a `unique` test on its column.)",
         {R"(select sum(o.shipping) as shipping, sum(i.price) as goods
from orders o join items i on i.order_id = o.id)"},
         {R"(with goods as (select order_id, sum(price) as price from items group by order_id)
select sum(o.shipping) as shipping, sum(g.price) as goods
from orders o join goods g on g.order_id = o.id)"}},
    .options = {&kIdNames, &kInstantNames, &kGrainNames},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::join_fan_out
