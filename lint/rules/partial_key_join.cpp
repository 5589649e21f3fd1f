#include <algorithm>

#include "analysis/joined_rows.h"
#include "analysis/keys.h"
#include "analysis/roots.h"
#include "base/format.h"
#include "lint/levels.h"
#include "lint/promises.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::partial_key_join {
namespace {

constexpr Rule kRule{"partial-key-join", Severity::kWarning};

const Option kHistoryNames{"history_names",
                           "Patterns for columns that tell the current row of a history table.",
                           {"dbt_valid_to", "is_current", "_fivetran_active"}};
const Option kPeriodNames{
    "period_names",
    "Patterns for columns that name a period, and so are part of a grain wherever they are grouped by.",
    {"date", "hour", "day", "week", "month", "quarter", "year", "*_hour", "*_day", "*_week", "*_month",
     "*_quarter", "*_year"}};
const Option kDetailNames{"detail_names",
                          "Patterns for columns that mostly follow from the rest of a key.",
                          {"*name", "*description", "*_date", "*_time", "*_at", "*hash", "*number", "*amount",
                           "*price", "*volume", "decimals"}};

using Basis = semantic::Key::Basis;

/// One join of a select, to a single item.
class JoinCheck {
 public:
  JoinCheck(const Statement& statement, KeyFinder& keys, const Query& select, const JoinedRows& rows,
            const resolved::Join& join, std::span<const Promise> promises)
      : statement_(statement),
        tree_(statement.tree),
        keys_(keys),
        select_(select),
        rows_(rows),
        join_(join),
        joined_(join.right.front()),
        fixed_(rows.close({.rows = join.left})),
        joined_on_(rows.joined_columns(joined_, fixed_)) {
    // `1 as key` on both sides is a cross join.
    const auto is_literal = [&](Name column) {
      const Expression* const value = root_of(tree_, Column{joined_, column}).expression;
      return value != nullptr && value->kind == ast::ExprKind::kLiteral;
    };
    is_crossed_ = std::erase_if(joined_on_, is_literal) > 0;
    const auto promise = std::ranges::find(promises, &select, &Promise::select);
    if (promise == promises.end()) return;
    // The rows may differ in the columns of the promised key.
    promise_ = promise->key;
    fixed_ = rows.close({.rows = join.left, .columns = promise->columns});
  }

  void run() const {
    if ((joined_on_.empty() && !is_crossed_) || std::ranges::contains(fixed_.rows, joined_) ||
        check_history())
      return;
    for (const semantic::Key& key : keys_.of_source(joined_)) {
      if (rows_.is_grain(joined_, key) && check_key(key)) return;
    }
  }

 private:
  bool is_among(const Option& patterns, Name column) const {
    return lint::is_among(statement_.settings, kRule, patterns, column);
  }

  bool lists(SourceId source, Name column) const {
    return std::ranges::contains(tree_[source].columns, column,
                                 [&](DefinitionId each) { return name_of(tree_, each); });
  }

  bool is_read(Column column) const {
    return std::ranges::any_of(tree_.expressions, [&](const Expression& value) {
      return value.source == column.source && value.name.lower() == column.name;
    });
  }

  /// The earlier item that has a column of that name too. Who reads both means them to differ.
  SourceId namesake_of(Name column) const {
    const auto found =
        std::ranges::find_if(join_.left, [&](SourceId source) { return lists(source, column); });
    return found == join_.left.end() || (is_read({*found, column}) && is_read({joined_, column})) ? SourceId()
                                                                                                  : *found;
  }

  void report(Severity severity, std::string message, std::string help) const {
    if (promise_ != nullptr)
      message += formatted(", and break the model's key {}", listed(promise_->columns));
    statement_.report({.rule = {kRule.name, severity},
                       .span = tree_[joined_].span,
                       .message = std::move(message),
                       .help = std::move(help)});
  }

  bool check_key(const semantic::Key& key) const {
    std::vector<Name> missing = key.columns;
    std::erase_if(missing, [&](Name column) { return fixed_.has({joined_, column}); });
    const auto is_in_key = [&](Name column) { return std::ranges::contains(key.columns, column); };
    if (missing.empty() || is_hidden(key) || !std::ranges::all_of(joined_on_, is_in_key)) return false;
    const bool can_be_joined =
        std::ranges::all_of(missing, [&](Name column) { return static_cast<bool>(namesake_of(column)); });
    const auto is_period = [&](Name column) { return is_among(kPeriodNames, column); };
    const bool lacks_period =
        std::ranges::all_of(missing, is_period) && std::ranges::none_of(joined_on_, is_period);
    // Most tables have an `id`, and each means its own.
    const bool has_own_id =
        std::ranges::any_of(missing, [](Name column) { return column == "id" || column == "row_id"; });
    const bool is_forgotten = can_be_joined && !has_own_id && (lacks_period || key.basis == Basis::kStated);
    if (!is_forgotten && (promise_ == nullptr || key.basis == Basis::kDistinct)) return false;
    const bool is_sure = lacks_period || (missing.size() == 1 && !is_among(kDetailNames, missing.front()));
    report(is_sure ? kRule.severity : Severity::kInfo,
           formatted("{} has a row for each {}, but is joined without {}, so rows may repeat",
                     statement_.label(joined_), listed(key.columns), listed(missing)),
           can_be_joined
               ? formatted("{} has {} too: add it to the join",
                           statement_.label(namesake_of(missing.front())), listed(missing))
               : formatted("join on the whole key or, if {} alone is unique, declare that with a test",
                           listed(joined_on_)));
    return true;
  }

  bool check_history() const {
    const Keys& keys = keys_.of_source(joined_);
    for (const DefinitionId column : tree_[joined_].columns) {
      const Name name = name_of(tree_, column);
      if (!is_among(kHistoryNames, name)) continue;
      const bool is_minded = std::ranges::contains(
          tree_.expressions, name, [](const Expression& value) { return value.name.lower(); });
      if (is_minded || !keeps_every_row(select_) || root_of(tree_, Column{joined_, name}).relation.empty() ||
          std::ranges::none_of(keys, [&](const semantic::Key& key) { return rows_.is_grain(joined_, key); }))
        return false;
      report(kRule.severity,
             formatted("{} keeps earlier versions, and the join does not test `{}`, so rows may repeat",
                       statement_.label(joined_), name.text()),
             "keep only the current row, or the one that was valid at the time");
      return true;
    }
    return false;
  }

  const Statement& statement_;
  const Tree& tree_;
  KeyFinder& keys_;
  const Query& select_;
  const JoinedRows& rows_;
  const resolved::Join& join_;
  SourceId joined_;
  Fixed fixed_;  ///< By one row of what stands before the join, and by the promised key.
  std::vector<Name> joined_on_;
  bool is_crossed_ = false;
  const semantic::Key* promise_ = nullptr;  ///< One that a second match would break.
};

void check_rule(const Statement& statement) {
  // What a hole hides may be a filter or a key of the join.
  if (statement.bound.gap) return;
  const Tree& tree = statement.tree;
  if (std::ranges::all_of(tree.queries, [](const Query& query) { return query.joins.empty(); })) return;
  KeyFinder keys(tree);
  const std::vector<Promise> promises = follow_promises(statement);
  for (const Query& select : tree.queries) {
    std::optional<JoinedRows> rows;
    for (const resolved::Join& join : select.joins) {
      if (join.right.size() != 1 || join.kind > ast::JoinKind::kFull ||
          keys.of_source(join.right.front()).empty())
        continue;
      if (!rows) rows.emplace(tree, keys, select);
      if (rows->is_understood()) JoinCheck(statement, keys, select, *rows, join, promises).run();
    }
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kWrongNumbers,
         "A join covers only a part of the other side's key, so rows repeat.",
         R"(A join from orders to their items repeats rows on purpose, so the rule wants a sign that this one does not. Either the other side has the
missing column too, which is a period or part of a declared key, or the model promises a key that a second match would break, by a test, a constraint or `unique_key`. It also reports a join to
a history table, such as a snapshot, that never looks at which row is current. [`join-fan-out`](#join-fan-out) tells where keys come from.
If several columns are missing, or one that is named like a detail, the key is probably wider than it needs to be, and the finding is `info`.)",
         {R"(with daily as (select customer_id, placed as day, count(*) as n from orders group by customer_id, placed),
buys as (select id, customer_id, placed as day from orders)
select o.id, d.n from buys o join daily d on d.customer_id = o.customer_id)"},
         {R"(with daily as (select customer_id, placed as day, count(*) as n from orders group by customer_id, placed),
buys as (select id, customer_id, placed as day from orders)
select o.id, d.n from buys o join daily d on d.customer_id = o.customer_id and d.day = o.day)"}},
    .options = {&kHistoryNames, &kPeriodNames, &kDetailNames},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::partial_key_join
