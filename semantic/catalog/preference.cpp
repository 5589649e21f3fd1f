#include "semantic/catalog/preference.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "semantic/types/coercion.h"

namespace headwater::semantic {
namespace {

bool is_untyped(const Operand& operand) {
  return operand.form == Operand::Form::kString || operand.type.kind() == TypeKind::kNull;
}

struct Candidate {
  const Signature* signature;
  std::array<const BaseType*, kMaxNumberedParameters> targets;
};

/// The overloads that are still in the running, without allocation.
class Candidates {
 public:
  void clear() { size_ = 0; }
  void add(const Candidate& candidate) {
    if (size_ < items_.size()) items_[size_++] = candidate;
  }
  std::span<const Candidate> all() const { return std::span(items_).first(size_); }

  /// Does nothing, and says so, if none would be left.
  template <typename Test>
  bool narrow(Test test) {
    if (std::ranges::none_of(all(), test)) return false;
    const std::size_t before = std::exchange(size_, 0);
    for (std::size_t index = 0; index < before; ++index) {
      if (test(items_[index])) items_[size_++] = items_[index];
    }
    return true;
  }

 private:
  static constexpr std::size_t kMost = 96;

  std::array<Candidate, kMost> items_;
  std::size_t size_ = 0;
};

/// The one base type of all the arguments that have a type.
const BaseType* shared_base(Operands arguments) {
  const BaseType* shared = nullptr;
  for (const Operand& argument : arguments) {
    if (is_untyped(argument)) continue;
    if (shared != nullptr && shared != argument.type.base()) return nullptr;
    shared = argument.type.base();
  }
  return shared;
}

/// Text wins if any overload takes it there; otherwise all must agree on a category.
void narrow_by_category(Candidates& candidates, std::size_t position) {
  const auto target = [&](const Candidate& candidate) { return candidate.targets[position]; };
  const auto category = [&](const Candidate& it) {
    return target(it) == nullptr ? "" : target(it)->category;
  };
  const bool takes_text = candidates.narrow([&](const Candidate& it) { return category(it) == "text"; });
  const std::string_view first = category(candidates.all().front());
  if (takes_text ||
      std::ranges::all_of(candidates.all(), [&](const Candidate& it) { return category(it) == first; })) {
    candidates.narrow([&](const Candidate& it) { return target(it) != nullptr && target(it)->preferred; });
  }
}

/// How well the arguments fit one overload.
struct Rating {
  Candidate candidate;
  bool is_exact = true;
  int same_types = 0;         ///< How many arguments need no coercion.
  int same_or_preferred = 0;  ///< The same, and those that become the preferred type of their category.

  std::pair<int, int> score() const { return {same_types, same_or_preferred}; }
};

/// `match` has just fitted `signature`. An untyped argument that becomes `assumed` counts as exact.
Rating rate(const Signature& signature, const Match& match, Operands arguments, const BaseType* assumed) {
  Rating rating{.candidate = {&signature, {}}};
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const Match::Fit& fit = match.fit_of(index);
    const Parameter* const parameter = match.parameter_for(signature, index);
    const bool is_typed = !is_untyped(arguments[index]);
    // A type variable suggests no type to a literal.
    const bool is_open = !is_typed && parameter != nullptr && parameter->pattern.variable >= 0;
    const BaseType* const target = rating.candidate.targets[index] = is_open ? nullptr : fit.target;
    // A word that fits has no target, and costs nothing.
    const bool is_same = fit.cost == 0 && !is_open && (target == nullptr || is_typed);
    const bool is_assumed = !is_typed && assumed != nullptr && target == assumed;
    const bool is_preferred = is_typed && target != nullptr && target->preferred &&
                              target->category == arguments[index].type.base()->category;
    if (!is_same && !is_assumed) rating.is_exact = false;
    if (is_same) ++rating.same_types;
    if (is_same || is_preferred) ++rating.same_or_preferred;
  }
  return rating;
}

/// Among overloads that fit the typed arguments equally well, lets the untyped ones decide.
void narrow_by_untyped(Candidates& candidates, Operands arguments, const TypeSystem& types) {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (is_untyped(arguments[index])) narrow_by_category(candidates, index);
  }
  if (const BaseType* const shared = shared_base(arguments);
      shared != nullptr && candidates.all().size() > 1) {
    const auto takes_shared = [&](const BaseType* target) {
      return target == nullptr || target == shared ||
             types.call_coercions.at(shared->id, target->id).exists();
    };
    candidates.narrow([&](const Candidate& it) { return std::ranges::all_of(it.targets, takes_shared); });
  }
  // Of `array || array` and `element || array`, a literal beside an array means the first.
  candidates.narrow([&](const Candidate& it) {
    return !std::ranges::contains(std::span(it.targets).first(arguments.size()), nullptr);
  });
}

}  // namespace

Choice choose_cheapest(const Function& function, Match& match) {
  Choice choice;
  int lowest = 0;
  for (const Signature& signature : function.overloads()) {
    if (!match.attempt(signature)) continue;
    if (match.cost() == 0) return {&signature};
    if (choice.signature == nullptr || match.cost() < lowest) {
      choice = {&signature};
      lowest = match.cost();
    } else if (match.cost() == lowest) {
      choice.is_ambiguous = true;
    }
  }
  return choice;
}

Choice choose_by_category(const Function& function, Match& match) {
  const Operands arguments =
      match.arguments().first(std::min(match.arguments().size(), kMaxNumberedParameters));
  const BaseType* const shared = shared_base(arguments);
  Candidates candidates;
  std::pair best{-1, -1};
  for (const Signature& signature : function.overloads()) {
    if (!match.attempt(signature)) continue;
    // An operator first takes a literal to have the type of its other side.
    const bool is_like_operator = function.is_operator() || signature.has(kLikeOperator);
    const Rating rating = rate(signature, match, arguments, is_like_operator ? shared : nullptr);
    if (rating.is_exact) return {&signature};
    if (rating.score() > best) candidates.clear();
    if (rating.score() >= best) candidates.add(rating.candidate);
    best = std::max(best, rating.score());
  }
  if (candidates.all().empty()) return {};
  narrow_by_untyped(candidates, arguments, *function.types);
  return {candidates.all().front().signature, candidates.all().size() > 1};
}

}  // namespace headwater::semantic
