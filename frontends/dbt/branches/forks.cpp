// What the ways through a template's forks say together: which findings stand, and whether the columns are
// known.

#include <algorithm>
#include <ranges>
#include <set>

#include "base/text.h"
#include "frontends/dbt/branches/ways.h"
#include "frontends/dbt/rules/declared.h"

namespace headwater::dbt {
namespace {

using jinja::Route;
using lint::Finding;
using semantic::Schema;

/// Some data takes either arm. That cannot be said of a variable that is not set, or of our own gaps.
bool is_up_to_data(const Route::Turn& turn) {
  return turn.reason == UnknownReason::kWarehouseCall || turn.reason == UnknownReason::kUndeclaredSource;
}

auto turns_of(std::span<const Way> ways) {
  return ways | std::views::transform([](const Way& way) { return std::span(way.route.turns); }) |
         std::views::join;
}

/// The innermost one whose arm holds the finding, or null.
const Route::Turn* turn_around(const Way& way, const Diagnostic& finding) {
  const Route::Turn* found = nullptr;
  for (const Route::Turn& turn : way.route.turns) {
    if (lies_in(finding, turn.condition.file, turn.arm)) found = &turn;
  }
  return found;
}

bool takes(const Way& way, const Route::Turn& wanted) {
  return std::ranges::any_of(way.route.turns, [&](const Route::Turn& turn) {
    return jinja::is_same_place(turn.condition, wanted.condition) && turn.holds == wanted.holds;
  });
}

/// A name with a digit may be one that a later round of a loop makes.
bool is_wrong_name(const Way& way, const Diagnostic& finding) {
  return (finding.rule == rules::kUnknownColumn || finding.rule == rules::kAmbiguousColumn) &&
         !(way.has_loop() && std::ranges::any_of(finding.message, is_digit));
}

/// A way may combine arms that never run together, and its loops have too few rounds. So a finding stands
/// only if it does not come from that.
class Judge {
 public:
  explicit Judge(std::span<const Way> ways) : ways_(ways) {
    std::set<std::string_view> conditions;
    for (const Route::Turn& turn : turns_of(ways)) {
      if (!turn.is_loop) conditions.insert(turn.decision.first);
    }
    has_one_condition_ = conditions.size() <= 1;
    is_up_to_data_ = std::ranges::all_of(turns_of(ways), is_up_to_data);
  }

  /// Nothing if it does not stand.
  std::optional<Finding> judge(const Way& way, Finding finding) const {
    Diagnostic& diagnostic = finding.diagnostic;
    const Route::Turn* turn = turn_around(way, diagnostic);
    // A macro's arms serve all its callers, so one that makes no sense for this call may never be taken.
    if (!is_fault(diagnostic) && comes_from_macro(diagnostic)) return std::nullopt;
    const bool is_shared = is_on_every_way(diagnostic, turn);
    if (!is_shared && (!has_one_condition_ || way.has_loop() || !is_fault(diagnostic))) return std::nullopt;
    if (way.has_loop() && depends_on_rounds(way, diagnostic)) return std::nullopt;

    const bool is_unconditional = turn == nullptr && is_shared;
    const bool is_sure = is_wrong_name(way, diagnostic) ? has_one_condition_ || is_unconditional
                                                        : is_unconditional && !way.has_loop();
    if (diagnostic.is_error() && !(is_sure && is_up_to_data_)) diagnostic.rule.severity = Severity::kWarning;
    if (is_unconditional || way.route.turns.empty()) return finding;
    if (turn == nullptr) turn = &way.route.turns.front();
    if (turn->is_loop) {
      name_branch(finding, turn->condition, "in the loop over ", "");
    } else {
      name_branch(finding, turn->condition, "when ", turn->holds ? " is true" : " is false");
    }
    return finding;
  }

 private:
  /// Of those that take the turn, if there is one.
  bool is_on_every_way(const Diagnostic& finding, const Route::Turn* turn) const {
    return std::ranges::all_of(ways_, [&](const Way& way) {
      const bool is_spared = turn != nullptr ? !takes(way, *turn) || way.end == Way::End::kUnread
                                             : way.end == Way::End::kImpossible;
      return is_spared || engine::has_like(way.bound.findings, finding);
    });
  }

  /// As the number of a function's arguments, of a union's columns or of the keys of GROUP BY does.
  static bool depends_on_rounds(const Way& way, const Diagnostic& finding) {
    return finding.is_error() && !is_wrong_name(way, finding) && finding.rule != rules::kTypeMismatch &&
           finding.rule != rules::kTemplateError && finding.rule != rules::kUnknownRef;
  }

  std::span<const Way> ways_;
  bool has_one_condition_ = false;
  bool is_up_to_data_ = false;
};

void report(const Review& review, std::span<const Way> ways) {
  // The arms of a model whose parent is broken may only echo that.
  if (std::ranges::contains(turns_of(ways), UnknownReason::kEarlierError, &Route::Turn::reason)) return;
  const Judge judge(ways);
  for (const Way& way : ways) {
    for (const Finding& finding : way.bound.findings) {
      if (engine::has_like(review.bound.findings, finding.diagnostic)) continue;
      if (std::optional<Finding> judged = judge.judge(way, finding))
        review.bound.findings.push_back(std::move(*judged));
    }
  }
}

bool is_whole(const Way& way) {
  return way.end == Way::End::kBound && !way.sql().statement->gap && !engine::has_error(way.bound.findings);
}

bool have_same_columns(const Way& left, const Way& right) {
  const Schema& first = *left.sql().statement->schema;
  const Schema& second = *right.sql().statement->schema;
  return first.open.has_value() == second.open.has_value() &&
         std::ranges::equal(first.columns, second.columns, {}, &semantic::Column::name,
                            &semantic::Column::name);
}

/// What holds whichever of the two runs.
semantic::SchemaPtr common_schema(Schema schema, const Schema& other) {
  for (const auto& [column, twin] : std::views::zip(schema.columns, other.columns)) {
    column.type = column.type.same_as(twin.type)
                      ? column.type.with_never_null(column.type.never_null() && twin.type.never_null())
                      : semantic::Type::unknown(UnknownReason::kWarehouseCall);
    column.any_case = column.any_case || twin.any_case;
    column.primary_key = column.primary_key && twin.primary_key;
  }
  std::erase_if(schema.keys,
                [&](const semantic::Key& key) { return !std::ranges::contains(other.keys, key); });
  std::erase_if(schema.proven_keys,
                [&](const auto& key) { return !std::ranges::contains(other.proven_keys, key); });
  std::erase_if(schema.domains,
                [&](const auto& domain) { return !std::ranges::contains(other.domains, domain); });
  return with_more_tags(std::make_shared<const Schema>(std::move(schema)), other.tags);
}

/// The schema of the ways, if it depends neither on the arms that they take nor on the rounds of their loops.
semantic::SchemaPtr agreed_schema(const Review& review, std::span<const Way> ways) {
  semantic::SchemaPtr schema = ways.front().sql().statement->schema;
  const auto agrees = [&](const Way& way) {
    if (!is_whole(way) || !have_same_columns(ways.front(), way)) return false;
    schema = common_schema(*schema, *way.sql().statement->schema);
    return true;
  };
  const auto agrees_when_longer = [&](const Way& way) {
    const Route& route = way.route;
    return !way.has_loop() || agrees(follow(review, {route.forks, route.decisions, route.otherwise, 2}));
  };
  return std::ranges::all_of(ways, agrees) && std::ranges::all_of(ways, agrees_when_longer) ? schema
                                                                                            : nullptr;
}

void settle(const Review& review, std::vector<Way> ways) {
  if (!std::ranges::all_of(turns_of(ways), is_up_to_data)) return;
  std::erase_if(ways, [](const Way& way) { return way.end == Way::End::kImpossible; });
  if (ways.empty() || !is_whole(ways.front())) return;
  const semantic::SchemaPtr schema = agreed_schema(review, ways);
  if (!schema) return;

  engine::BoundSql sql = ways.front().sql();
  const auto statement = std::make_shared<semantic::BoundStatement>(*sql.statement);
  statement->schema = schema;
  sql.statement = statement;
  for (const Way& way : std::span(ways).subspan(1)) sql.other_arms.push_back(way.sql());
  review.bound.statements = {std::move(sql)};
}

}  // namespace

void follow_forks(const Review& review) {
  if (review.rendered().forks.empty() || review.variant.stop || review.bound.statements.size() != 1 ||
      !review.bound.statements.front().statement->gap)
    return;
  Ways ways = follow_all(review);
  report(review, ways.all);
  if (ways.take_every_arm) settle(review, std::move(ways.all));
}

}  // namespace headwater::dbt
