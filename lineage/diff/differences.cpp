#include "lineage/diff/differences.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/format.h"
#include "base/text.h"
#include "base/words.h"
#include "lineage/derivation.h"

namespace headwater::lineage {
namespace {

template <typename Item>
using Pairs = std::vector<std::pair<const Item*, const Item*>>;

/// The items that have no equal in `others`. Each of those is the equal of one at most.
template <typename Item>
std::vector<const Item*> unmatched(std::span<const Item> items, std::span<const Item> others,
                                   const auto& key_of) {
  std::unordered_map<Fingerprint, std::size_t> left;
  for (const Item& other : others) ++left[key_of(other)];
  std::vector<const Item*> rest;
  for (const Item& item : items) {
    if (std::size_t& count = left[key_of(item)]; count > 0) {
      --count;
    } else {
      rest.push_back(&item);
    }
  }
  return rest;
}

/// Pairs what is gone with what has taken its place. An item that has no counterpart is paired with null.
template <typename Item>
Pairs<Item> paired(std::vector<const Item*> gone, const std::vector<const Item*>& come,
                   const auto& is_counterpart) {
  Pairs<Item> pairs;
  for (const Item* const item : come) {
    const auto old =
        std::ranges::find_if(gone, [&](const Item* other) { return is_counterpart(*other, *item); });
    pairs.emplace_back(old == gone.end() ? nullptr : *old, item);
    if (old != gone.end()) gone.erase(old);
  }
  for (const Item* const item : gone) pairs.emplace_back(item, nullptr);
  return pairs;
}

std::optional<std::string> sql_of(const Quote* quote) {
  return quote == nullptr ? std::nullopt : std::optional(quote->sql);
}

std::string cte_of(const Quote& quote) {
  return quote.cte.empty() ? "" : formatted("in `{}`", quote.cte.text());
}

/// A column that a `*` brings straight from a table has no step, and is still something to compare with.
std::vector<Step> steps_or_copy(const Node& node, std::uint32_t column) {
  std::vector<Step> steps = steps_of(node, column);
  const Name name = node.columns[column].name;
  if (steps.empty())
    steps.push_back({{name.str(), combine(0, fingerprint_of(name.lower().text()))}, name, "", 0, true});
  return steps;
}

/// Whether the two start with the same column or table, as an edited clause and its original mostly do.
bool is_about_the_same(const Clause& left, const Clause& right) {
  const auto subject = [](const Clause& clause) {
    std::vector<std::string_view> words = split_words(clause.sql);
    if (clause.kind == semantic::Derivation::Clause::Kind::kJoin) {
      const auto join = std::ranges::find_if(
          words, [](std::string_view word) { return equals_ignoring_case(word, "join"); });
      if (join != words.end()) words.erase(words.begin(), join + 1);
    }
    return words.empty() ? "" : to_lower(words.front());
  };
  return subject(left) == subject(right);
}

/// A join to a subquery differs whenever a clause of that subquery does, which says it better.
void drop_enclosing(std::vector<const Clause*>& clauses) {
  const std::vector<const Clause*> all = clauses;
  std::erase_if(clauses, [&](const Clause* clause) {
    return clause->macro.empty() && std::ranges::any_of(all, [&](const Clause* inner) {
             return inner->sql.size() < clause->sql.size() && !inner->sql.empty() &&
                    clause->location.span.contains(inner->location.span);
           });
  });
}

std::string grain_of(const Node& node) {
  std::vector<std::string> keys;
  for (const std::vector<Name>& key : node.keys()) {
    std::vector<std::string> names(key.size());
    std::ranges::transform(key, names.begin(), [](Name name) { return name.lower().str(); });
    std::ranges::sort(names);
    keys.push_back(names.empty() ? "one row" : join(names, " + "));
  }
  std::ranges::sort(keys);
  return join(keys, "; ");
}

}  // namespace

std::vector<Difference> compare_steps(const Node& before, std::uint32_t old_column, const Node& after,
                                      std::uint32_t column) {
  const std::vector<Step> old_steps = steps_or_copy(before, old_column);
  const std::vector<Step> steps = steps_or_copy(after, column);
  const auto key_of = [](const Step& step) { return step.wording; };
  std::vector<const Step*> gone = unmatched<Step>(old_steps, steps, key_of);
  std::vector<const Step*> come = unmatched<Step>(steps, old_steps, key_of);
  // A step that is put on top of the others, or taken off, reads best beside the one below it.
  if (gone.empty() && !come.empty() && come.front() == steps.data()) gone = {old_steps.data()};
  if (come.empty() && !gone.empty() && gone.front() == old_steps.data()) come = {steps.data()};

  const bool is_one_for_one = gone.size() == 1 && come.size() == 1;
  const auto is_counterpart = [&](const Step& old, const Step& step) {
    return is_one_for_one || old.name.lower() == step.name.lower();
  };
  std::vector<Difference> differences;
  for (const auto& [old, step] : paired(gone, come, is_counterpart)) {
    const Step& shown = step != nullptr ? *step : *old;
    const bool is_own = shown.name.lower() == after.columns[column].name.lower();
    // The side that lacks the step may read a column of that name as it is.
    const auto sql_or_copy = [&](const Step* own, std::span<const Step> all) {
      const auto reads_it = [&](const Step& each) { return !find_word(each.sql, shown.name.text()).empty(); };
      return own == nullptr && shown.depth > 0 && std::ranges::any_of(all, reads_it) &&
                     !std::ranges::contains(all, shown.name, &Step::name)
                 ? shown.name.str()
                 : sql_of(own);
    };
    differences.push_back({is_own ? "expression" : formatted("expression of `{}`", shown.name.text()),
                           sql_or_copy(old, old_steps), sql_or_copy(step, steps), cte_of(shown)});
  }
  return differences;
}

std::vector<Difference> describe_steps(const Node& node, std::uint32_t column) {
  const std::vector<Step> steps = steps_of(node, column);
  const auto computing = std::ranges::find(steps, false, &Step::is_copy);
  if (computing == steps.end() || written_expression(steps).empty()) return {};
  return {{"expression", std::nullopt, computing->sql, cte_of(*computing)}};
}

std::vector<Difference> compare_clauses(const Node& before, const Node& after, bool has_same_parents) {
  const std::vector<Clause> old_clauses = clauses_of(before);
  const std::vector<Clause> clauses = clauses_of(after);
  const auto key_of = [](const Clause& clause) {
    return combine(clause.wording,
                   (std::to_underlying(clause.kind) * 2U) + (clause.is_of_later_runs ? 1U : 0U));
  };
  std::vector<const Clause*> gone = unmatched<Clause>(old_clauses, clauses, key_of);
  std::vector<const Clause*> come = unmatched<Clause>(clauses, old_clauses, key_of);
  drop_enclosing(gone);
  drop_enclosing(come);
  // `compare_parents` tells of other tables, and the name of a CTE means nothing.
  const auto is_from = [](const Clause* clause) {
    return clause->kind == semantic::Derivation::Clause::Kind::kFrom;
  };
  if (!has_same_parents || !std::ranges::all_of(gone, is_from) || !std::ranges::all_of(come, is_from)) {
    std::erase_if(gone, is_from);
    std::erase_if(come, is_from);
  }
  // The later runs of a model that is no longer incremental all go at once.
  const auto is_later = [](const Clause* clause) { return clause->is_of_later_runs; };
  if (!after.relation->feeds.empty() && !after.relation->feeds.back().is_variant)
    std::erase_if(gone, is_later);

  const auto is_alike = [](const Clause& left, const Clause& right) {
    return left.kind == right.kind && left.is_of_later_runs == right.is_of_later_runs &&
           left.cte.lower() == right.cte.lower();
  };
  const auto is_counterpart = [&](const Clause& old, const Clause& clause) {
    const auto is_like_it = [&](const Clause* other) { return is_alike(*other, clause); };
    return is_alike(old, clause) &&
           (is_about_the_same(old, clause) ||
            (std::ranges::count_if(gone, is_like_it) == 1 && std::ranges::count_if(come, is_like_it) == 1));
  };
  std::vector<Difference> differences;
  for (const auto& [old, clause] : paired(gone, come, is_counterpart)) {
    const Clause& shown = clause != nullptr ? *clause : *old;
    std::string where = cte_of(shown);
    if (shown.is_of_later_runs) where += where.empty() ? "in later runs" : ", in later runs";
    Difference difference{std::string(clause_name(shown.kind)), sql_of(old), sql_of(clause),
                          std::move(where)};
    if (!std::ranges::contains(differences, difference)) differences.push_back(std::move(difference));
  }
  return differences;
}

std::vector<Difference> compare_parents(const Graph& base, const Node& before, const Graph& head,
                                        const Node& after) {
  const auto names_only_in = [](const Graph& graph, const Node& node, const Graph& other_graph,
                                const Node& other) {
    std::vector<std::string> names;
    for (const NodeId parent : node.parents) {
      const std::optional<NodeId> twin = other_graph.find(graph.relation(parent).id);
      if (!twin || !std::ranges::binary_search(other.parents, *twin))
        names.push_back(graph.relation(parent).name.str());
    }
    return names.empty() ? std::nullopt : std::optional(join(names, ", "));
  };
  Difference difference{"input", names_only_in(base, before, head, after),
                        names_only_in(head, after, base, before)};
  if (difference.before == difference.after) return {};
  return {std::move(difference)};
}

std::optional<Difference> compare_grain(const Node& before, const Node& after) {
  const std::string old_grain = grain_of(before);
  const std::string grain = grain_of(after);
  if (old_grain == grain || old_grain.empty()) return std::nullopt;
  return Difference{"grain", old_grain, grain.empty() ? "not known" : grain};
}

std::vector<AspectChange> compare_aspects(std::span<const Aspect> before, std::span<const Aspect> after) {
  if (std::ranges::equal(before, after, [](const Aspect& old, const Aspect& aspect) {
        return old.meaning == aspect.meaning && old.name == aspect.name;
      }))
    return {};
  const auto key_of = [](const Aspect& aspect) {
    return combine(fingerprint_of(aspect.name), aspect.meaning);
  };
  const auto has_same_name = [](const Aspect& old, const Aspect& aspect) { return old.name == aspect.name; };
  const auto text_of = [](const Aspect* aspect) {
    return aspect == nullptr ? std::nullopt : std::optional(aspect->text);
  };
  std::vector<AspectChange> changes;
  for (const auto& [old, aspect] :
       paired(unmatched(before, after, key_of), unmatched(after, before, key_of), has_same_name)) {
    const Aspect* const telling =
        old != nullptr && (aspect == nullptr || old->effect >= aspect->effect) ? old : aspect;
    Difference difference{telling->name, text_of(old), text_of(aspect)};
    if (!std::ranges::contains(changes, difference, &AspectChange::difference))
      changes.push_back({std::move(difference), telling});
  }
  if (!changes.empty()) return changes;

  // The same hooks or statements, in another order.
  std::map<std::string_view, Fingerprint> orders;
  for (const Aspect& aspect : before) orders[aspect.name] = combine(orders[aspect.name], aspect.meaning);
  std::map<std::string_view, Fingerprint> new_orders;
  for (const Aspect& aspect : after)
    new_orders[aspect.name] = combine(new_orders[aspect.name], aspect.meaning);
  for (const auto& [name, order] : orders) {
    if (new_orders[name] != order)
      changes.push_back(
          {{formatted("order of the {}", name), "", ""}, &*std::ranges::find(after, name, &Aspect::name)});
  }
  return changes;
}

}  // namespace headwater::lineage
