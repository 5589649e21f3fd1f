#include "engine/analyze_unit.h"

#include <algorithm>

#include "base/format.h"
#include "engine/schemas.h"
#include "engine/unit_environment.h"

namespace headwater::engine {
namespace {

/// A variant under one of its guesses.
struct Attempt {
  Variant variant;
  BoundVariant bound;

  /// Less is better.
  auto rank() const {
    return std::pair(variant.stop.has_value(),
                     std::ranges::count_if(bound.findings, [](const Finding& finding) {
                       return finding.diagnostic.is_error();
                     }));
  }
};

/// The best of the attempts, with only the errors that the others have too.
Attempt best_of(std::vector<Attempt> attempts) {
  Attempt& best = *std::ranges::min_element(attempts, {}, &Attempt::rank);
  std::erase_if(best.bound.findings, [&](const Finding& finding) {
    // One that stopped where the best went on says nothing about the SQL.
    return finding.diagnostic.is_error() && std::ranges::any_of(attempts, [&](const Attempt& other) {
             return &other != &best && other.variant.stop.has_value() == best.variant.stop.has_value() &&
                    !has_like(other.bound.findings, finding.diagnostic);
           });
  });
  const std::optional<Variant::Stop>& stop = best.variant.stop;
  if (stop && stop->reason == UnknownReason::kEarlierError && !has_error(best.bound.findings)) {
    best.bound = {};
    best.bound.give_up(best.variant, {UnknownReason::kUnsetVariable, stop->location,
                                      std::string(attempts.front().variant.guess.if_none_fits)});
  }
  return std::move(best);
}

class UnitAnalyzer {
 public:
  UnitAnalyzer(const Binding& binding, const Plan& plan, UnitIndex unit, const SourceFile& file, View& view)
      : binding_(binding), plan_(plan), unit_(unit), file_(file), view_(view) {}

  UnitResult analyze() && {
    for (; std::optional<Attempt> attempt = next_attempt(0); ++variant_)
      add(reviewed(with_other_guesses(std::move(*attempt))));
    name_variants();
    result_.schema = plan_.stored_schema(unit_, result_.statements, view_);
    plan_.finish(unit_, result_, view_);
    return std::move(result_);
  }

 private:
  /// The variant that first gave a finding, and how many have.
  struct Sighting {
    std::string_view when;
    std::size_t count = 1;
  };

  BoundVariant bind(const Variant& variant) {
    UnitEnvironment environment(binding_.project, plan_, unit_, file_, *variant.rendering,
                                variant.session.get(), view_);
    return bind_variant(binding_, plan_.units[unit_], variant, environment);
  }

  Attempt reviewed(Attempt attempt) {
    plan_.review(
        unit_, attempt.variant, attempt.bound, [this](const Variant& other) { return bind(other); }, view_);
    return attempt;
  }

  std::optional<Attempt> next_attempt(std::size_t guess) {
    return plan_.expand(unit_, {variant_, guess, result_.statements}, view_)
        .transform([&](Variant&& variant) {
          BoundVariant bound = bind(variant);
          return Attempt{std::move(variant), std::move(bound)};
        });
  }

  Attempt with_other_guesses(Attempt first) {
    const std::size_t alternatives = first.variant.guess.alternatives;
    if (alternatives == 0 || !has_error(first.bound.findings)) return first;
    std::vector<Attempt> attempts;
    attempts.push_back(std::move(first));
    while (attempts.size() <= alternatives && has_error(attempts.back().bound.findings))
      attempts.push_back(next_attempt(attempts.size()).value());
    return best_of(std::move(attempts));
  }

  /// It leaves out the findings that an earlier variant gave too.
  void add(Attempt attempt) {
    drop_repeats(attempt.bound.findings);
    const std::size_t earlier = result_.findings.size();
    for (Finding& finding : attempt.bound.findings) {
      const std::size_t index = find_like(std::span(result_.findings).first(earlier), finding.diagnostic);
      if (index == earlier) {
        result_.findings.push_back(std::move(finding));
        sightings_.push_back({attempt.variant.when});
      } else if (finding.diagnostic.is_error() && !result_.findings[index].diagnostic.is_error()) {
        result_.findings[index] = std::move(finding);
        sightings_[index] = {attempt.variant.when};
      } else {
        ++sightings_[index].count;
      }
    }
    std::ranges::move(attempt.bound.statements, std::back_inserter(result_.statements));
    std::ranges::move(attempt.variant.unset_variables, std::back_inserter(result_.unset_variables));
  }

  /// The message stays as it is, since baselines match on it.
  void name_variants() {
    for (std::size_t index = 0; variant_ > 1 && index < sightings_.size(); ++index) {
      const auto [when, count] = sightings_[index];
      if (when.empty() || count > 1) continue;
      std::string& help = result_.findings[index].diagnostic.help;
      help = help.empty() ? formatted("found {}", when) : formatted("{} (found {})", help, when);
    }
  }

  const Binding& binding_;
  const Plan& plan_;
  UnitIndex unit_;
  const SourceFile& file_;
  View& view_;
  std::size_t variant_ = 0;
  UnitResult result_;
  std::vector<Sighting> sightings_;  ///< One for each of its findings.
};

}  // namespace

UnitResult analyze_unit(const Binding& binding, const Plan& plan, UnitIndex unit, const SourceFile& file,
                        View& view) {
  UnitResult result;
  try {
    result = UnitAnalyzer(binding, plan, unit, file, view).analyze();
  } catch (const std::exception& error) {
    result = {.findings = {internal_error(plan.location_of(unit), error)},
              .schema = semantic::open_schema(UnknownReason::kEarlierError)};
  }
  if (result.schema) result.schema_fingerprint = schema_fingerprint(*result.schema);
  read_places(view.reader(), result.findings);
  for (const project::UnsetVariable& unset : result.unset_variables) view.reader().read_place(unset.location);
  return result;
}

}  // namespace headwater::engine
