#include "semantic/types/coercion.h"

#include <algorithm>
#include <array>
#include <vector>

#include "semantic/types/literal_text.h"

namespace headwater::semantic {
namespace {

bool literal_fits(const Operand& literal, const BaseType& target) {
  if (literal.form != Operand::Form::kNumber || target.bits == 0) return true;
  return read_number_text(literal.text, literal.negative).bits <= target.bits &&
         !(literal.negative && target.is_unsigned);
}

/// Parameters carry over where they mean the same.
Type converted(Type from, const BaseType& target) {
  if (from.kind() == target.kind) {
    if (target.is_container()) return Type::make(target, {}, from.fields());
    return from.parameters().empty() && from.base()->parameter_count > 0
               ? target.plain
               : with_parameters(target, from.parameters());
  }
  if (target.kind == TypeKind::kDecimal && from.base()->digits > 0) {
    return with_parameters(target, std::array{from.base()->digits});
  }
  return target.standard;
}

/// The names of fields aside.
bool may_be_alike(Type left, Type right) {
  if (left.kind() <= TypeKind::kNull || right.kind() <= TypeKind::kNull) return true;
  return left.base() == right.base() &&
         std::ranges::equal(left.fields(), right.fields(), may_be_alike, &Field::type, &Field::type);
}

}  // namespace

std::optional<std::uint8_t> literal_base(const Operand& operand) {
  if (operand.form == Operand::Form::kString) return kStringLiteralId;
  if (operand.form != Operand::Form::kNumber) return std::nullopt;
  if (operand.type.kind() == TypeKind::kFloat) return kFloatLiteralId;
  return operand.text.contains('.') ? kDecimalLiteralId : kIntegerLiteralId;
}

std::optional<Coerced> coerce(const TypeSystem& types, const Conversions& table, const Operand& operand,
                              const BaseType& target) {
  const Type from = operand.type.nullable();
  const bool is_same = from.base() == &target;
  Conversions::Entry entry;
  if (const std::optional<std::uint8_t> literal = literal_base(operand)) {
    entry = table.at(*literal, target.id);
    const bool applies =
        is_same ? *literal == kStringLiteralId : entry.exists() && literal_fits(operand, target);
    if (!applies) entry = {};
  }
  if (is_same) return Coerced{std::max<int>(entry.cost, 0), from};
  if (target.id < kFirstDeclaredId) return std::nullopt;
  if (!entry.exists()) entry = table.at(from.base()->id, target.id);
  if (!entry.exists()) {
    return from.kind() == TypeKind::kNull ? std::optional(Coerced{target.cost, target.standard})
                                          : std::nullopt;
  }
  if (entry.target >= 0)
    return Coerced{entry.cost, types.coercion_targets[static_cast<std::size_t>(entry.target)]};
  return Coerced{entry.cost, converted(from, target)};
}

bool converts(const TypeSystem& types, const Conversions& table, const Operand& operand, Type target) {
  const Type from = operand.type;
  if (from.is_unknown() || target.is_unknown()) return true;
  const bool is_listed = table.at(from.base()->id, target.base()->id).exists();
  // A container that is listed as converting to itself does so whatever it holds.
  if (is_listed && from.base() == target.base()) return true;
  if (!is_listed && !coerce(types, table, operand, *target.base()) &&
      !coerce(types, types.coercions, operand, *target.base())) {
    return false;
  }
  return from.kind() != target.kind() ||
         std::ranges::equal(from.fields(), target.fields(), [&](const Field& part, const Field& wanted) {
           return converts(types, table, {.type = part.type}, wanted.type);
         });
}

bool are_unlike_arrays(Type left, Type right) {
  return left.kind() == TypeKind::kArray && right.kind() == TypeKind::kArray && !may_be_alike(left, right);
}

bool is_comparable(Type type) {
  return type.is_unknown() ||
         (type.base()->comparable && std::ranges::all_of(type.fields(), is_comparable, &Field::type));
}

bool is_orderable(Type type) {
  return type.is_unknown() ||
         (type.base()->orderable && std::ranges::all_of(type.fields(), is_orderable, &Field::type));
}

}  // namespace headwater::semantic
