#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "semantic/catalog/call_errors.h"
#include "semantic/catalog/catalog.h"
#include "semantic/catalog/function.h"
#include "semantic/catalog/preference.h"
#include "semantic/dialect.h"
#include "semantic/types/evaluate.h"
#include "semantic/types/match.h"
#include "semantic/types/modes.h"

namespace headwater::semantic {
namespace {

using Result = std::expected<CallResult, TypeError>;

bool is_value(const Operand& operand) {
  return operand.form != Operand::Form::kWord && operand.form != Operand::Form::kStar;
}

/// The first argument that leaves open which overload is meant.
const Operand* find_uncertain(const Function& function, Operands arguments) {
  const auto reads_text = [](const Parameter& parameter) {
    return parameter.pattern.kind == Pattern::Kind::kWord || parameter.pattern.kind == Pattern::Kind::kQuoted;
  };
  const auto has_words = [&](const Signature& it) { return std::ranges::any_of(it.parameters, reads_text); };
  for (const Operand& argument : arguments) {
    if (is_value(argument) && !argument.type.is_fully_known()) return &argument;
  }
  const auto opaque = std::ranges::find_if(arguments, is_opaque_literal);
  return opaque != arguments.end() && std::ranges::any_of(function.overloads(), has_words) ? &*opaque
                                                                                           : nullptr;
}

bool is_never_null(const Signature& signature, Operands arguments) {
  const auto is_present = [](const Operand& it) { return !is_value(it) || it.type.never_null(); };
  return signature.has(kNeverNull) ||
         (signature.has(kMakesNoNull) && std::ranges::all_of(arguments, is_present)) ||
         (signature.has(kCoalesces) && std::ranges::any_of(arguments, is_present));
}

Result result_of(const Signature& signature, const Match& match) {
  const auto is_null = [](const Operand& it) { return it.type.kind() == TypeKind::kNull; };
  if (signature.has(kFoldsNull) && std::ranges::any_of(match.arguments(), is_null)) {
    return CallResult{.type = match.dialect().types().null_type(), .overload = &signature};
  }
  Result result = evaluate(match, signature.result);
  if (!result) return result;
  result->type = result->type.with_never_null(is_never_null(signature, match.arguments()));
  result->overload = &signature;
  return result;
}

/// Any overload that fits may be the one that the engine picks, so the result is what they all agree on.
Result type_uncertain_call(const Function& function, Match& match, const Operand& uncertain) {
  const Type unknown = Type::unknown(uncertain.type.reason());
  std::optional<CallResult> agreed;
  std::optional<TypeError> refusal;
  for (const bool rare : {false, true}) {
    for (const Signature& signature : function.overloads()) {
      if (signature.has(kRare) != rare || !match.attempt(signature)) continue;
      Result result = result_of(signature, match);
      if (!result) {
        if (!refusal) refusal = std::move(result.error());
      } else if (!agreed) {
        agreed = *result;
      } else if (agreed->shape != result->shape) {
        return CallResult{unknown, CallResult::Shape::kTable};
      } else {
        agreed->type = agreement(agreed->type, result->type).value_or(unknown);
        agreed->overload = nullptr;
      }
    }
    if (agreed) return *agreed;
  }
  return std::unexpected(refusal ? std::move(*refusal) : explain_no_fit(function, match));
}

Result choose_and_evaluate(const Dialect& dialect, const Function& function, Operands arguments) {
  Match match(dialect, arguments);
  if (const Operand* const uncertain = find_uncertain(function, arguments)) {
    return type_uncertain_call(function, match, *uncertain);
  }
  const TypeSystem::Settings& settings = dialect.types().settings;
  const Choice choice =
      settings.prefers_categories ? choose_by_category(function, match) : choose_cheapest(function, match);
  if (choice.signature == nullptr) return std::unexpected(explain_no_fit(function, match));
  if (choice.is_ambiguous && settings.ties_are_errors && function.is_built_in()) {
    return std::unexpected(explain_ambiguity(function, arguments));
  }
  match.attempt(*choice.signature);
  if (settings.checks_coerced_text) {
    if (Checked valid = match.check_literals(*choice.signature); !valid)
      return std::unexpected(std::move(valid.error()));
  }
  return result_of(*choice.signature, match);
}

/// Whether the engine may put `NULL` in place of the call or of an argument, before it finds the fault.
bool may_fold_away(const Dialect& dialect, const Function& function, Operands arguments) {
  if (std::ranges::none_of(arguments, &Operand::is_null_constant)) return false;
  const bool is_skipped = !sees_nulls(function);
  const bool has_folded = std::ranges::contains(arguments, Operand::Folding::kFolded, &Operand::folding);
  if (!is_skipped && !has_folded) return false;
  std::vector<Operand> relaxed(arguments.begin(), arguments.end());
  for (Operand& argument : relaxed) {
    if (argument.folding == Operand::Folding::kFolded)
      argument = {.type = dialect.types().null_type(), .name = argument.name};
    if (is_skipped && argument.varies())
      argument = {.type = argument.type, .form = Operand::Form::kConstant, .name = argument.name};
  }
  Match match(dialect, relaxed);
  const Choice choice = choose_cheapest(function, match);
  return choice.signature != nullptr && (has_folded || !choice.is_ambiguous);
}

/// Whether it takes any number of values of one type, as `coalesce` does, so that their order is of no
/// account.
bool is_merging(const Function& function) {
  return std::ranges::all_of(function.overloads(), [](const Signature& it) {
    const auto is_first_variable = [](const Parameter& parameter) { return parameter.pattern.variable == 0; };
    return it.repeats() && std::ranges::all_of(it.parameters, is_first_variable);
  });
}

Result type_in_one_mode(const Dialect& dialect, const Function& function, Operands arguments) {
  Result result = choose_and_evaluate(dialect, function, arguments);
  if (!result && dialect.types().settings.text_merges_first && is_merging(function)) {
    std::vector<Operand> reordered(arguments.begin(), arguments.end());
    std::ranges::stable_partition(reordered,
                                  [](const Operand& it) { return it.type.kind() == TypeKind::kText; });
    if (Result other = choose_and_evaluate(dialect, function, reordered)) return other;
  }
  if (!result && dialect.types().settings.folds_null_calls && may_fold_away(dialect, function, arguments))
    return CallResult{Type::unknown(UnknownReason::kUnsupported)};
  return result;
}

}  // namespace

Result type_call(const Dialect& dialect, const Function& function, Operands arguments) {
  const auto judge = [&](const Dialect& mode) {
    const bool is_of_other_mode = function.is_built_in() && function.types != &mode.types();
    return type_in_one_mode(
        mode, is_of_other_mode ? *mode.catalog().find(function.place, function.name) : function, arguments);
  };
  return in_possible_modes(dialect, arguments, judge,
                           [](CallResult& result) -> Type& { return result.type; });
}

}  // namespace headwater::semantic
