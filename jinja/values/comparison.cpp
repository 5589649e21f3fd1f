#include <algorithm>

#include "base/format.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"
#include "jinja/values/views.h"

namespace headwater::jinja {
namespace {

/// Whether two strings, of which at least one holds a hole, differ whatever the holes stand for.
bool surely_differ(std::string_view left, std::string_view right) {
  const auto head = [](std::string_view text) { return text.substr(0, find_hole(text)); };
  const auto tail = [](std::string_view text) {
    for (std::size_t hole = find_hole(text); hole != std::string_view::npos; hole = find_hole(text))
      text.remove_prefix(hole + kHoleBytes);
    return text;
  };
  const auto fits = [&](std::string_view partial, std::string_view other) {
    return has_hole(partial) && head(other).starts_with(head(partial));
  };
  const auto ends_fit = [&](std::string_view partial, std::string_view other) {
    return has_hole(partial) && tail(other).ends_with(tail(partial));
  };
  return !(fits(left, right) || fits(right, left)) || !(ends_fit(left, right) || ends_fit(right, left));
}

std::optional<UnknownReason> unknown_text(const Value& value) {
  return value.is_object() ? value.as_object().unknown_part() : value.unknown_reason();
}

/// Compares to the end, since a known difference settles what an unknown part leaves open.
class Equality {
 public:
  /// False when the values surely differ. True means "equal" unless `doubt` is set.
  bool may_equal(const Value& left, const Value& right, std::size_t depth) {
    if (left.is_unknown() || right.is_unknown()) return in_doubt(left.is_unknown() ? left : right);
    if (left.is_string() && right.is_string()) return strings_may_equal(left, right);
    if (left.is_integral() && right.is_integral()) return left.as_int() == right.as_int();
    if (left.is_number() && right.is_number()) return left.as_float() == right.as_float();
    if (left.is_object()) return object_may_equal(left, right);
    if (right.is_object()) return object_may_equal(right, left);
    if (left.kind() != right.kind()) return false;
    if (left.is_undefined() || left.is_same(right)) return true;
    check_value_depth(depth);
    if (left.is_list_or_tuple()) {
      spend_on_items(left.as_list().size());
      return std::ranges::equal(left.as_list(), right.as_list(),
                                [&](const Value& a, const Value& b) { return may_equal(a, b, depth + 1); });
    }
    return (left.is_dict() || left.is_set()) && dicts_may_equal(left.as_dict(), right.as_dict(), depth);
  }

  std::optional<UnknownReason> doubt;

 private:
  bool in_doubt(const Value& value) {
    doubt = unknown_text(value);
    return true;
  }

  bool strings_may_equal(const Value& left, const Value& right) {
    if (!left.unknown_reason() && !right.unknown_reason()) return left.as_string() == right.as_string();
    return !surely_differ(left.as_string(), right.as_string()) &&
           in_doubt(left.unknown_reason() ? left : right);
  }

  bool object_may_equal(const Value& object, const Value& other) {
    if (object.is_same(other) || object.as_object().equals(other)) return true;
    if (!other.is_string() && !other.is_object()) return false;
    const Value& partial = unknown_text(object) ? object : other;
    return unknown_text(partial) && !surely_differ(object.str(), other.str()) && in_doubt(partial);
  }

  bool dicts_may_equal(const Dict& left, const Dict& right, std::size_t depth) {
    if (left.size() != right.size()) return false;
    if (const auto reason = left.unknown_key() ? left.unknown_key() : right.unknown_key())
      return in_doubt(Value::unknown(*reason));
    spend(left.size());
    return std::ranges::all_of(left, [&](const Dict::Entry& entry) {
      const Value* const other = right.find(entry.key);
      return other != nullptr && may_equal(entry.value, *other, depth + 1);
    });
  }
};

bool is_subset(const Dict& left, const Dict& right) {
  spend(left.size());
  return std::ranges::all_of(left,
                             [&](const Dict::Entry& entry) { return right.find(entry.key) != nullptr; });
}

std::partial_ordering order_of_sets(const Dict& left, const Dict& right) {
  if (const auto reason = left.unknown_key() ? left.unknown_key() : right.unknown_key())
    fail_unknown(*reason);
  const bool is_nested = left.size() <= right.size() ? is_subset(left, right) : is_subset(right, left);
  return is_nested ? left.size() <=> right.size() : std::partial_ordering::unordered;
}

std::partial_ordering order_of(const Value& left, const Value& right, std::size_t depth) {
  known(left);
  known(right);
  if (left.is_integral() && right.is_integral()) return left.as_int() <=> right.as_int();
  if (left.is_number() && right.is_number()) return left.as_float() <=> right.as_float();
  if (left.is_string() && right.is_string()) return left.as_string() <=> right.as_string();
  if (left.is_set() && right.is_set()) return order_of_sets(left.as_dict(), right.as_dict());
  if (left.is_list_or_tuple() && left.kind() == right.kind()) {
    check_value_depth(depth);
    const auto [a, b] = std::ranges::mismatch(
        left.as_list(), right.as_list(), [](const Value& x, const Value& y) { return decided(equal(x, y)); });
    if (a != left.as_list().end() && b != right.as_list().end()) return order_of(*a, *b, depth + 1);
    return left.as_list().size() <=> right.as_list().size();
  }
  if (left.is_object()) {
    if (const auto order = left.as_object().compare(right)) return *order;
  }
  if (right.is_object()) {
    if (const auto order = right.as_object().compare(left)) return 0 <=> *order;
  }
  fail(formatted("cannot order `{}` and `{}`", left.type_name(), right.type_name()));
}

Value string_contains(const Value& text, const Value& part) {
  if (!part.is_string())
    fail(formatted("`in` a string needs a string on its left, not `{}`", part.type_name()));
  if (const auto reason = part.unknown_reason()) return Value::unknown(*reason);
  spend_on_bytes(text.as_string().size());
  if (text.as_string().contains(part.as_string())) return true;
  return text.unknown_reason() ? Value::unknown(*text.unknown_reason()) : Value(false);
}

Value list_contains(std::span<const Value> items, const Value& wanted) {
  spend_on_items(items.size());
  Value found = false;
  for (const Value& item : items) {
    Value matches = equal(item, wanted);
    if (matches.is_unknown()) {
      found = std::move(matches);
    } else if (matches.as_bool()) {
      return true;
    }
  }
  return found;
}

}  // namespace

Value equal(const Value& left, const Value& right) {
  Equality equality;
  if (!equality.may_equal(left, right, 0)) return false;
  return equality.doubt ? Value::unknown(*equality.doubt) : Value(true);
}

bool operator==(const Value& left, const Value& right) {
  if (left.is_string() && right.is_string()) return left.as_string() == right.as_string();
  const Value answer = equal(left, right);
  return answer.is_bool() && answer.as_bool();
}

Value truth_of(const Value& value) {
  const auto reason = value.unknown_reason();
  if (!reason) return value.truthy();
  if (value.is_string()) {
    std::string_view text = value.as_string();
    while (hole_at(text)) text.remove_prefix(kHoleBytes);
    if (!text.empty()) return true;
  }
  return Value::unknown(*reason);
}

Value compare(Comparison comparison, const Value& left, const Value& right) {
  using enum Comparison;
  if (comparison == kEqual) return equal(left, right);
  if (comparison == kNotEqual) return negated(equal(left, right));
  if (comparison == kIn) return contains(right, left);
  if (comparison == kNotIn) return negated(contains(right, left));
  if (const auto reason = left.unknown_reason() ? left.unknown_reason() : right.unknown_reason())
    return Value::unknown(*reason);
  const std::partial_ordering order = order_of(left, right, 0);
  if (comparison == kLess) return order < 0;
  if (comparison == kLessOrEqual) return order <= 0;
  return comparison == kGreater ? order > 0 : order >= 0;
}

Value contains(const Value& container, const Value& item) {
  if (container.is_unknown()) return container;
  if (container.is_string()) return item.is_unknown() ? item : string_contains(container, item);
  if (container.is_dict() || container.is_set()) {
    const Dict& dict = container.peek_dict();
    if (dict.empty()) return false;
    if (const auto reason = item.unknown_reason()) return Value::unknown(*reason);
    if (dict.find(item) != nullptr) return true;
    return dict.unknown_key() ? Value::unknown(*dict.unknown_key()) : Value(false);
  }
  if (is_mapping(container)) {
    if (const auto reason = item.unknown_reason()) return Value::unknown(*reason);
    return !container.as_object().item(item).is_undefined();
  }
  if (auto* const generator = container.as<Generator>()) return generator->advance_to(item);
  const Value items = iterate(container);
  return items.is_unknown() ? items : list_contains(items.as_list(), item);
}

bool decided(const Value& value) { return known(truth_of(value)).as_bool(); }

bool is_less(const Value& left, const Value& right) {
  step();
  return order_of(left, right, 0) < 0;
}

const Value& known(const Value& value) {
  if (const auto reason = value.unknown_reason()) fail_unknown(*reason);
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter): used within the full expression
}

}  // namespace headwater::jinja
