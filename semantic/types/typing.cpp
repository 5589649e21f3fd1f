#include "semantic/types/typing.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "semantic/catalog/function.h"
#include "semantic/dialect.h"
#include "semantic/types/coercion.h"
#include "semantic/types/evaluate.h"
#include "semantic/types/literal_text.h"
#include "semantic/types/literals.h"
#include "semantic/types/modes.h"
#include "semantic/types/structs.h"
#include "semantic/types/supertype.h"
#include "semantic/types/type_system.h"

namespace headwater::semantic {
namespace {

std::unexpected<TypeError> mismatch(std::string message, std::string help = {}) {
  return std::unexpected(TypeError{.message = std::move(message), .help = std::move(help)});
}

struct MergeWords {
  std::string_view section;
  std::string_view earlier;
};

/// In the order of `Merge`.
constexpr auto kMergeWords = std::to_array<MergeWords>({
    {"branches", "the other branches"},
    {"set_operation", "the earlier side"},
    {"values", "the earlier values"},
    {"elements", "the earlier elements"},
    {"join", "the other side"},
});

bool holds_null_type(Type type) {
  return type.kind() == TypeKind::kNull || std::ranges::any_of(type.fields(), holds_null_type, &Field::type);
}

/// Whether the values have a common type, if those that the engine may fold are taken for `NULL`.
bool meet_once_folded(const Dialect& dialect, const MergeRules* rules, Operands operands) {
  Merger merger;
  return std::ranges::all_of(operands, [&](const Operand& operand) {
    return operand.folding == Operand::Folding::kFolded || merger.add(dialect, rules, operand);
  });
}

/// A dialect can ask more of a clause's keys with an operator of the clause's name.
Checked check_key(const Dialect& dialect, Type type, std::string_view clause, bool has_trait,
                  std::string_view lack) {
  if (has_trait && type_operator(dialect, to_lower(clause), std::array{Operand{.type = type}})) return {};
  return mismatch(formatted("{} cannot use `{}`{}", clause, type.spelling(), has_trait ? "" : lack));
}

Typed cast_in_one_mode(const Dialect& dialect, const Operand& value, Type target, bool is_try) {
  const TypeSystem& types = dialect.types();
  const bool has_own_table = is_try && !types.try_casts.empty();
  const bool is_legal =
      converts(types, types.casts, value, target) &&
      !(types.settings.exact_arrays && are_unlike_arrays(value.type, target)) &&
      (!has_own_table || value.type.is_unknown() || target.is_unknown() ||
       value.type.base() == target.base() || coerce(types, types.try_casts, value, *target.base()));
  if (!is_legal) {
    return std::unexpected(
        TypeError{.rule = rules::kInvalidCast,
                  .message = formatted("cannot {} `{}` to `{}`", is_try ? "try to cast" : "cast",
                                       value.type.spelling(), target.spelling())});
  }
  if (types.settings.checks_cast_text && !is_try) {
    if (const Checked valid = check_literal_text(value, target); !valid)
      return std::unexpected(valid.error());
  }
  // A variant can hold a null of its own.
  return target.with_never_null(value.type.never_null() && !is_try && value.type.is_known() &&
                                value.type.kind() != TypeKind::kVariant);
}

std::size_t first_branch(const TypeSystem& types, Operands operands) {
  if (types.settings.else_comes_first) return operands.size() - 1;
  const auto is_text = [](const Operand& operand) { return operand.type.kind() == TypeKind::kText; };
  const auto text =
      types.settings.text_merges_first ? std::ranges::find_if(operands, is_text) : operands.end();
  return text == operands.end() ? 0 : static_cast<std::size_t>(text - operands.begin());
}

Typed merge_in_one_mode(const Dialect& dialect, Operands operands, Merge merge) {
  const TypeSystem& types = dialect.types();
  const MergeWords& words = kMergeWords[static_cast<std::size_t>(merge)];
  const MergeRules* const rules = types.merges.find(words.section);
  Merger merger;
  const std::size_t first = merge == Merge::kBranches ? first_branch(types, operands) : 0;
  for (std::size_t step = 0; step < operands.size(); ++step) {
    const std::size_t index = (first + step) % operands.size();
    if (merger.add(dialect, rules, operands[index])) continue;
    if (meet_once_folded(dialect, rules, operands)) return Type::unknown(UnknownReason::kUnsupported);
    return std::unexpected(TypeError{
        .message = formatted("`{}` has no type in common with `{}`, the type of {}",
                             operands[index].type.spelling(), merger.type().spelling(), words.earlier),
        .help = "cast one to the type of the other",
        .operand = index});
  }
  if (merger.empty()) return types.null_type();
  for (std::size_t index = 0; index < operands.size() && types.settings.checks_coerced_text; ++index) {
    Checked valid = check_literal_text(operands[index], merger.type());
    if (valid) continue;
    valid.error().operand = index;
    return std::unexpected(std::move(valid.error()));
  }
  return merger.type().with_never_null(std::ranges::all_of(operands, &Type::never_null, &Operand::type));
}

}  // namespace

Typed type_operator(const Dialect& dialect, std::string_view spelling, Operands operands) {
  const Function* const function = find_operator(dialect, spelling);
  if (function == nullptr) return Type::unknown(UnknownReason::kUnsupported);
  return type_call(dialect, *function, operands).transform([](CallResult result) { return result.type; });
}

Typed type_field(const Dialect& dialect, Type value, Name field) {
  if (value.is_unknown()) return value.nullable();
  if (value.kind() == TypeKind::kStruct) return field_of(value, field);
  if (find_operator(dialect, ".") != nullptr) {
    const std::array operands{Operand{.type = value}, string_literal(dialect, field.text())};
    Typed typed = type_operator(dialect, ".", operands);
    if (typed || typed.error().rule == rules::kUnknownColumn) return typed;
  }
  return mismatch(
      formatted("`{}` has no fields, so `.{}` cannot be read from it", value.spelling(), field.text()));
}

Typed type_cast(const Dialect& dialect, const Operand& value, Type target, bool is_try) {
  // TRY_CAST follows the strict rules in either mode.
  if (is_try && dialect.ansi_mode() == AnsiMode::kEither)
    return cast_in_one_mode(dialect, value, target, true);
  const auto judge = [&](const Dialect& mode) { return cast_in_one_mode(mode, value, target, is_try); };
  return in_possible_modes(dialect, {&value, 1}, judge, std::identity());
}

Typed common_type(const Dialect& dialect, Operands operands, Merge merge) {
  const auto judge = [&](const Dialect& mode) { return merge_in_one_mode(mode, operands, merge); };
  return in_possible_modes(dialect, operands, judge, std::identity());
}

Type column_type(const Dialect& dialect, Type type) {
  if (type.kind() == TypeKind::kNull) {
    const Definition* const stored = dialect.types().literals.find("null_column");
    return stored == nullptr ? type : evaluate(dialect, *stored);
  }
  if (!holds_null_type(type)) return type;
  std::vector<Field> fields(type.fields().begin(), type.fields().end());
  for (Field& field : fields) field.type = column_type(dialect, field.type);
  return Type::make(*type.base(), type.parameters(), fields).with_never_null(type.never_null());
}

Typed element_type(const Dialect& dialect, const Operand& collection) {
  const Type type = collection.type;
  if (type.kind() == TypeKind::kArray) return type.element();
  if (type.is_unknown() || type.kind() == TypeKind::kNull) return type.nullable();
  if (find_operator(dialect, "element") != nullptr) {
    return type_operator(dialect, "element", std::array{collection});
  }
  const BaseType* const array = dialect.types().first_of(TypeKind::kArray);
  if (array == nullptr || coerce(dialect.types(), dialect.types().call_coercions, collection, *array)) {
    return Type::unknown(UnknownReason::kWarehouseCall);
  }
  return mismatch(formatted("expected an array or a subquery, not `{}`", type.spelling()));
}

Checked check_condition(const Dialect& dialect, const Operand& condition, std::string_view clause) {
  if (condition.type.kind() == TypeKind::kBoolean ||
      type_operator(dialect, "condition", std::array{condition}))
    return {};
  return mismatch(formatted("{} needs a boolean, not `{}`", clause, condition.type.spelling()));
}

Checked check_groupable(const Dialect& dialect, Type type, std::string_view clause) {
  return check_key(dialect, type, clause, is_comparable(type), ", whose values cannot be compared");
}

Checked check_orderable(const Dialect& dialect, Type type, std::string_view clause) {
  return check_key(dialect, type, clause, is_orderable(type), ", whose values have no order");
}

Checked check_coercion(const Dialect& dialect, const Operand& value, Type target) {
  const TypeSystem& types = dialect.types();
  // The literals within a container may coerce in ways that its type does not show.
  if (value.type.kind() == target.kind() && !target.fields().empty()) return {};
  if (!converts(types, types.coercions, value, target))
    return mismatch(formatted("expected `{}`, not `{}`", target.spelling(), value.type.spelling()),
                    "cast it");
  return types.settings.checks_coerced_text ? check_literal_text(value, target) : Checked();
}

Checked check_assignment(const Dialect& dialect, const Operand& value, Type column) {
  const TypeSystem& types = dialect.types();
  if (!converts(types, types.assignments.empty() ? types.casts : types.assignments, value, column)) {
    return mismatch(
        formatted("a column of `{}` cannot store `{}`", column.spelling(), value.type.spelling()));
  }
  return types.settings.checks_coerced_text ? check_literal_text(value, column) : Checked();
}

}  // namespace headwater::semantic
