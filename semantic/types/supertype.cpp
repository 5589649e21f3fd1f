#include "semantic/types/supertype.h"

#include <algorithm>
#include <array>
#include <vector>

#include "semantic/dialect.h"
#include "semantic/types/coercion.h"
#include "semantic/types/evaluate.h"
#include "semantic/types/match.h"

namespace headwater::semantic {
namespace {

class SupertypeFinder {
 public:
  SupertypeFinder(const Dialect& dialect, const MergeRules* rules)
      : dialect_(dialect), types_(dialect.types()), rules_(rules) {}

  std::optional<Type> find(const Operand& left, const Operand& right) const {
    if (left.type.is_unknown()) return left.type.nullable();
    if (right.type.is_unknown()) return right.type.nullable();
    if (left.type.same_as(right.type) && !literal_base(left) && !literal_base(right))
      return left.type.nullable();
    for (const MergeRules* const rules : {rules_, &types_.general_merge}) {
      if (rules == nullptr) continue;
      if (const std::optional<Typed> ruled = apply(*rules, left, right)) {
        return ruled->has_value() ? std::optional(**ruled) : std::nullopt;
      }
    }
    if (left.type.kind() == TypeKind::kNull) return right.type.nullable();
    if (right.type.kind() == TypeKind::kNull) return left.type.nullable();
    if (left.type.base() == right.type.base()) return widen(left.type, right.type);
    if (rules_ != nullptr && rules_->exact) return std::nullopt;
    const BaseType* const base = meeting_base(left, right);
    if (base == nullptr) return higher_ranked(left.type, right.type);
    // Something that turns into a container at run time takes the shape of the other side.
    if (base->is_container() && left.type.kind() != right.type.kind()) {
      return left.type.base() == base ? left.type.nullable() : right.type.nullable();
    }
    return find({.type = to(left, *base)->type}, {.type = to(right, *base)->type});
  }

 private:
  std::optional<Coerced> to(const Operand& operand, const BaseType& base) const {
    return coerce(types_, types_.coercions, operand, base);
  }

  /// The first rule that fits, either way round.
  std::optional<Typed> apply(const MergeRules& rules, const Operand& left, const Operand& right) const {
    const std::array<Operand, 3> pairs{Operand{left}, right, left};
    Match forward(dialect_, std::span(pairs).first(2), Match::Coercion::kNone);
    Match backward(dialect_, std::span(pairs).last(2), Match::Coercion::kNone);
    for (const Signature& rule : rules.rules) {
      for (Match* const match : {&forward, &backward}) {
        if (match->attempt(rule))
          return evaluate(*match, rule.result).transform([](auto it) { return it.type; });
      }
    }
    return std::nullopt;
  }

  /// The base of one of the two, or else the cheapest to which both coerce.
  const BaseType* meeting_base(const Operand& left, const Operand& right) const {
    const std::optional<Coerced> rightward = to(left, *right.type.base());
    const std::optional<Coerced> leftward = to(right, *left.type.base());
    if (rightward && leftward) {
      // A literal gives way to a column.
      const bool left_is_literal = literal_base(left).has_value();
      if (left_is_literal != literal_base(right).has_value())
        return (left_is_literal ? right : left).type.base();
      const bool keeps_left = types_.settings.prefers_categories || leftward->cost <= rightward->cost;
      return (keeps_left ? left : right).type.base();
    }
    if (rightward) return right.type.base();
    if (leftward) return left.type.base();
    if (!types_.settings.third_supertype) return nullptr;
    const BaseType* best = nullptr;
    for (const BaseType& base : types_.bases) {
      // Much coerces to a variant, which is no reason to meet there.
      if (base.kind == TypeKind::kVariant || base.is_container()) continue;
      if ((best == nullptr || base.cost < best->cost) && to(left, base) && to(right, base)) best = &base;
    }
    return best;
  }

  std::optional<Type> higher_ranked(Type left, Type right) const {
    if (rules_ == nullptr || rules_->ranking.empty()) return std::nullopt;
    const auto rank = [&](Type type) { return std::ranges::find(rules_->ranking, type.base()); };
    return (rank(left) < rank(right) ? right : left).nullable();
  }

  std::optional<Type> widen(Type left, Type right) const {
    const BaseType& base = *left.base();
    if (left.same_as(right)) return left.nullable();
    if (types_.settings.exact_arrays && are_unlike_arrays(left, right)) return std::nullopt;
    if (base.is_container()) return merge_fields(left, right);
    if (types_.settings.drops_unequal_parameters || left.parameters().empty() || right.parameters().empty()) {
      return base.plain;
    }
    std::array<std::int32_t, kMaxTypeParameters> widest{};
    std::ranges::transform(left.parameters(), right.parameters(), widest.begin(), std::ranges::max);
    return with_parameters(base, widest);
  }

  std::optional<Type> merge_fields(Type left, Type right) const {
    const auto is_named = [](Type type) {
      return !type.fields().empty() && !type.fields().front().name.empty();
    };
    const bool by_name = types_.settings.merges_fields_by_name && is_named(left) && is_named(right);
    if (!by_name && left.fields().size() != right.fields().size()) return higher_ranked(left, right);
    std::vector<Field> fields(left.fields().begin(), left.fields().end());
    for (std::size_t index = 0; index < right.fields().size(); ++index) {
      const Field& other = right.fields()[index];
      const auto field = by_name ? std::ranges::find(fields, other.name.lower(),
                                                     [](const Field& it) { return it.name.lower(); })
                                 : fields.begin() + static_cast<std::ptrdiff_t>(index);
      if (field == fields.end()) {
        fields.push_back(other);
        continue;
      }
      const std::optional<Type> merged = find({.type = field->type}, {.type = other.type});
      if (!merged) return std::nullopt;
      field->type = *merged;
      if (field->name.empty()) field->name = other.name;
    }
    return Type::make(*left.base(), left.parameters(), fields);
  }

  const Dialect& dialect_;
  const TypeSystem& types_;
  const MergeRules* rules_;
};

}  // namespace

std::optional<Type> supertype(const Dialect& dialect, const MergeRules* rules, const Operand& left,
                              const Operand& right) {
  return SupertypeFinder(dialect, rules).find(left, right);
}

bool Merger::add(const Dialect& dialect, const MergeRules* rules, const Operand& operand) {
  if (rules != nullptr && rules->no_literals) return add(dialect, rules, operand.type);
  const bool stays_literal = empty_ || !dialect.types().settings.literals_merge_once;
  const bool is_string = operand.form == Operand::Form::kString;
  const bool was_string = literal_ != nullptr && literal_->form == Operand::Form::kString;
  const bool was_null = empty_ || type_.kind() == TypeKind::kNull;
  if (!merge(dialect, rules, operand)) return false;
  if (operand.type.kind() == TypeKind::kNull && stays_literal) return true;
  const bool is_literal = stays_literal && ((was_null && literal_base(operand)) || (was_string && is_string));
  literal_ = is_literal ? &operand : nullptr;
  return true;
}

bool Merger::add(const Dialect& dialect, const MergeRules* rules, Type type) {
  if (!merge(dialect, rules, {.type = type})) return false;
  if (type.kind() != TypeKind::kNull) literal_ = nullptr;
  return true;
}

bool Merger::merge(const Dialect& dialect, const MergeRules* rules, const Operand& next) {
  const std::optional<Type> merged =
      empty_ ? next.type.nullable() : supertype(dialect, rules, operand(), next);
  if (!merged) return false;
  type_ = *merged;
  empty_ = false;
  return true;
}

Operand Merger::operand() const {
  Operand merged = literal_ == nullptr ? Operand() : *literal_;
  merged.type = type_;
  return merged;
}

std::optional<Type> agreement(Type left, Type right) {
  if (left.same_as(right)) return left.with_never_null(left.never_null() && right.never_null());
  if (left.is_unknown() || left.base() != right.base()) return std::nullopt;
  if (!left.base()->is_container()) return left.base()->plain;
  if (!std::ranges::equal(left.fields(), right.fields(), {}, &Field::name, &Field::name)) return std::nullopt;
  std::vector<Field> fields(left.fields().begin(), left.fields().end());
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const Type other = right.fields()[index].type;
    const Type unknown = Type::unknown((other.is_fully_known() ? fields[index].type : other).reason());
    fields[index].type = agreement(fields[index].type, other).value_or(unknown);
  }
  return Type::make(*left.base(), {}, fields);
}

}  // namespace headwater::semantic
