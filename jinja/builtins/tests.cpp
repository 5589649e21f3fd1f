#include "jinja/builtins/builtins.h"
#include "jinja/values/big_integer.h"
#include "jinja/values/operators.h"
#include "jinja/values/views.h"

namespace headwater::jinja {
namespace {

template <Comparison kComparison>
Value compares(const Call& call) {
  return compare(kComparison, call.self, call.get(0, kComparison == Comparison::kIn ? "seq" : "other"));
}

Value leaves(const Call& call, const Value& divisor, int remainder) {
  return equal(calculate(Arithmetic::kModulo, call.self, divisor), remainder);
}

/// Whatever has a length and items, as Jinja sees it: undefined and dicts too.
Value is_sequence(const Call& call) {
  const Value& value = call.self;
  return is_iterable(value) && !value.is_set() && value.as<Generator>() == nullptr &&
         value.as<DictView>() == nullptr;
}

BuiltinTable make_tests() {
  using enum Comparison;
  BuiltinTable table;
  table.add(Needs::kNothing, {{"==", compares<kEqual>},
                              {"eq", compares<kEqual>},
                              {"equalto", compares<kEqual>},
                              {"!=", compares<kNotEqual>},
                              {"ne", compares<kNotEqual>},
                              {"<", compares<kLess>},
                              {"lt", compares<kLess>},
                              {"lessthan", compares<kLess>},
                              {"<=", compares<kLessOrEqual>},
                              {"le", compares<kLessOrEqual>},
                              {">", compares<kGreater>},
                              {"gt", compares<kGreater>},
                              {"greaterthan", compares<kGreater>},
                              {">=", compares<kGreaterOrEqual>},
                              {"ge", compares<kGreaterOrEqual>},
                              {"in", compares<kIn>}});
  table.add(
      Needs::kValues,
      {{"defined", [](const Call& call) -> Value { return !call.self.is_undefined(); }},
       {"undefined", [](const Call& call) -> Value { return call.self.is_undefined(); }},
       {"none", [](const Call& call) -> Value { return call.self.is_none(); }},
       {"boolean", [](const Call& call) -> Value { return call.self.is_bool(); }},
       {"true", [](const Call& call) -> Value { return call.self.is_same(true); }},
       {"false", [](const Call& call) -> Value { return call.self.is_same(false); }},
       {"integer", [](const Call& call) -> Value { return is_integer(call.self) && !call.self.is_bool(); }},
       {"float", [](const Call& call) -> Value { return call.self.is_float(); }},
       {"number", [](const Call& call) -> Value { return is_numeric(call.self); }},
       {"string", [](const Call& call) -> Value { return call.self.is_string(); }},
       {"mapping", [](const Call& call) -> Value { return is_mapping(call.self); }},
       {"iterable", [](const Call& call) -> Value { return is_iterable(call.self); }},
       {"sequence", is_sequence},
       {"callable",
        [](const Call& call) -> Value { return is_callable(call.self) || call.self.is_undefined(); }},
       {"escaped", [](const Call& call) -> Value { return call.self.marker() == Value::Marker::kMarkup; }},
       {"sameas", [](const Call& call) -> Value { return call.self.is_same(call.get(0, "other")); }},
       {"odd", [](const Call& call) { return leaves(call, 2, 1); }},
       {"even", [](const Call& call) { return leaves(call, 2, 0); }},
       {"divisibleby", [](const Call& call) { return leaves(call, call.get(0, "num"), 0); }}});
  table.add(
      Needs::kText,
      {{"lower", [](const Call& call) -> Value { return is_all_in_case(call.self.str(), false); }},
       {"upper", [](const Call& call) -> Value { return is_all_in_case(call.self.str(), true); }},
       {"filter", [](const Call& call) -> Value { return bool{filters().find(Name(call.self.str()))}; }},
       {"test", [](const Call& call) -> Value { return bool{tests().find(Name(call.self.str()))}; }}});
  return table;
}

}  // namespace

const BuiltinTable& tests() {
  static const BuiltinTable table = make_tests();
  return table;
}

}  // namespace headwater::jinja
