#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "jinja/builtins/builtins.h"
#include "jinja/renderer.h"
#include "jinja/values/big_integer.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"
#include "jinja/values/unicode.h"
#include "jinja/values/views.h"

namespace headwater::jinja {
namespace {

/// A copy of the filter's input.
std::vector<Value> items_of(const Call& call) {
  const Value items = known_items(call.self);
  spend(items.as_list().size());
  return items.as_list();
}

Value optional(const Call& call, std::size_t position, std::string_view keyword) {
  return call.get_or(position, keyword, Value::none());
}

/// What an `attribute` argument picks from an item: none for the item itself, a position, or `a.b.0`.
class Picker {
 public:
  explicit Picker(const Value& attribute, bool folds_case = false, Value fallback = Value::none())
      : folds_case_(folds_case), fallback_(std::move(fallback)) {
    if (!known(attribute).is_string()) {
      if (!attribute.is_none()) path_.push_back(attribute);
      return;
    }
    for (const std::string_view part : split(attribute.as_string(), '.')) {
      const bool is_position = !part.empty() && std::ranges::all_of(part, is_digit);
      path_.push_back(is_position ? *parse_integer(part) : Value(part));
    }
  }

  Value operator()(Value item) const {
    for (const Value& key : path_) {
      if (item.is_undefined()) fail(formatted("an item is undefined, so it has no `{}`", key.str()));
      item = get_item(item, key);
      if (item.is_undefined() && !fallback_.is_none()) item = fallback_;
    }
    return folds_case_ && item.is_string() ? Value(lowercased(item.as_string())) : item;
  }

  std::vector<Value> each(std::vector<Value> items) const {
    for (Value& item : items) item = (*this)(std::move(item));
    return items;
  }

 private:
  std::vector<Value> path_;
  bool folds_case_;
  Value fallback_;
};

/// Calls the filter or test that an argument names, with the arguments after it.
class NamedBuiltin {
 public:
  NamedBuiltin(const Call& call, std::size_t position, const BuiltinTable& table, std::string_view kind)
      : call_(call) {
    const Name name(call.string(position, kind));
    builtin_ = table.find(name);
    if (!builtin_) table.fail_missing(kind, name);
    arguments_ = {call.positional.subspan(std::min(position + 1, call.positional.size())), call.keyword_names,
                  call.keyword_values};
  }

  Value operator()(const Value& item) const {
    step();
    return builtin_({arguments_, call_.renderer, item});
  }

 private:
  const Call& call_;
  Builtin builtin_;
  Arguments arguments_;
};

/// A generator of what `convert` gives for each item of the input, if it gives anything.
Value generate(const Call& call, const std::function<std::optional<Value>(Value)>& convert) {
  std::vector<Value> results;
  try {
    const Value source = call.self.as<Generator>() != nullptr ? call.self : make_generator(items_of(call));
    for (Generator& items = *source.as<Generator>(); std::optional<Value> item = items.next();) {
      if (std::optional<Value> result = convert(std::move(*item))) results.push_back(std::move(*result));
    }
  } catch (Error& error) {
    if (error.is_limit || error.unknown) throw;
    return Value::make<Generator>(std::move(results), std::move(error));
  }
  return make_generator(std::move(results));
}

// `map` and `select` take any false input for an empty one, none too.

Value map(const Call& call) {
  if (!decided(call.self)) return make_generator({});
  const Value* const attribute = call.find(Call::kKeywordOnly, "attribute");
  if (attribute == nullptr || !call.positional.empty())
    return generate(call, NamedBuiltin(call, 0, filters(), "filter"));
  return generate(call, Picker(*attribute, false, optional(call, Call::kKeywordOnly, "default")));
}

template <bool kKeeps, bool kByAttribute>
Value select(const Call& call) {
  if (!decided(call.self)) return make_generator({});
  const Picker pick(kByAttribute ? call.get(0, "attribute") : Value::none());
  std::optional<NamedBuiltin> test;
  if (const std::size_t position = kByAttribute ? 1 : 0; call.positional.size() > position)
    test.emplace(call, position, tests(), "test");
  return generate(call, [&](Value item) {
    return decided(test ? (*test)(pick(item)) : pick(item)) == kKeeps ? std::optional(std::move(item))
                                                                      : std::nullopt;
  });
}

Value join_items(const Call& call) {
  call.accept({"d", "attribute"});
  return joined(call.renderer.interpreter(), Picker(optional(call, 1, "attribute")).each(items_of(call)),
                call.get_or(0, "d", "").str());
}

Value first(const Call& call) {
  if (auto* const generator = call.self.as<Generator>()) return generator->next().value_or(Value());
  const Value items = known_items(call.self);
  return items.as_list().empty() ? Value() : items.as_list().front();
}

Value last(const Call& call) {
  if (call.self.as<Generator>() != nullptr)
    fail("a generator has no last item", "pass it through `| list` first");
  const Value items = known_items(call.self);
  return items.as_list().empty() ? Value() : items.as_list().back();
}

Value reverse(const Call& call) {
  if (call.self.is_string()) return get_slice(call.self, Value::none(), Value::none(), -1);
  std::vector<Value> items = items_of(call);
  std::ranges::reverse(items);
  const bool is_reversible = call.self.as<Generator>() == nullptr && !call.self.is_set();
  return is_reversible ? make_generator(std::move(items)) : Value::list(std::move(items));
}

Value sort(const Call& call) {
  call.accept({"reverse", "case_sensitive", "attribute"});
  const bool folds_case = !call.flag_or(1, "case_sensitive", false);
  const Value attribute = optional(call, 2, "attribute");
  std::vector<Picker> pickers;
  if (attribute.is_string()) {
    for (const std::string_view part : split(attribute.as_string(), ','))
      pickers.emplace_back(part, folds_case);
  } else {
    pickers.emplace_back(attribute, folds_case);
  }
  std::vector<Value> items = items_of(call);
  std::vector<Value> keys;
  keys.reserve(items.size());
  // Even a single key is a list, so that equal keys need no order, as none has none.
  for (const Value& item : items) {
    std::vector<Value>& key = keys.emplace_back(Value::list()).as_list();
    for (const Picker& pick : pickers) key.push_back(pick(item));
  }
  sort_by_keys(items, keys, call.flag_or(0, "reverse", false));
  return Value::list(std::move(items));
}

Value pairs_of(const Call& call) {
  if (!is_mapping(call.self)) fail(formatted("this filter needs a mapping, not `{}`", call.self.type_name()));
  return DictView(known(entries_of(call.self)), DictView::Part::kItems).items();
}

Value dictsort(const Call& call) {
  call.accept({"case_sensitive", "by", "reverse"});
  const std::string_view by = call.string_or(1, "by", "key");
  if (by != "key" && by != "value") fail("`dictsort` sorts by `key` or by `value`");
  Value pairs = pairs_of(call);
  const Picker pick(by == "key" ? 0 : 1, !call.flag_or(0, "case_sensitive", false));
  sort_by_keys(pairs.as_list(), pick.each(pairs.as_list()), call.flag_or(2, "reverse", false));
  return pairs;
}

Picker key_picker(const Call& call) {
  call.accept({"case_sensitive", "attribute"});
  return Picker(optional(call, 1, "attribute"), !call.flag_or(0, "case_sensitive", false));
}

Value unique(const Call& call) {
  const Picker pick = key_picker(call);
  std::vector<Value> kept;
  Dict seen;
  for (Value& item : items_of(call)) {
    const Value key = pick(item);
    // An unknown value may equal any other. Texts with holes are taken as they read.
    if (key.is_unknown()) return key;
    if (seen.find(key) != nullptr) continue;
    seen.set(key, {});
    kept.push_back(std::move(item));
  }
  return make_generator(std::move(kept));
}

template <bool kIsMax>
Value extreme(const Call& call) {
  const std::vector<Value> items = items_of(call);
  const std::vector<Value> keys = key_picker(call).each(items);
  if (items.empty()) return {};
  const auto best =
      kIsMax ? std::ranges::max_element(keys, is_less) : std::ranges::min_element(keys, is_less);
  return items[static_cast<std::size_t>(best - keys.begin())];
}

Value sum(const Call& call) {
  call.accept({"attribute", "start"});
  Value total = call.get_or(1, "start", 0);
  double lost = 0;  // Python makes up for the rounding of floats.
  for (const Value& item : Picker(optional(call, 0, "attribute")).each(items_of(call))) {
    step();
    const Value before = std::exchange(total, calculate(Arithmetic::kAdd, total, item));
    if (!before.is_float() || !item.is_float()) continue;
    const auto [small, large] =
        std::ranges::minmax({before.as_float(), item.as_float()}, {}, [](double x) { return std::abs(x); });
    lost += large - total.as_float() + small;
  }
  return total.is_float() && std::isfinite(lost) ? Value(total.as_float() + lost) : total;
}

Value groupby(const Call& call) {
  static constexpr std::array<std::string_view, 2> kNames = {"grouper", "list"};
  call.accept({"attribute", "default", "case_sensitive"});
  const Picker as_written(call.get(0, "attribute"), false, optional(call, 1, "default"));
  const Picker pick(call.get(0, "attribute"), !call.flag_or(2, "case_sensitive", false),
                    optional(call, 1, "default"));
  std::vector<Value> items = items_of(call);
  sort_by_keys(items, pick.each(items), false);
  std::vector<Value> groups;
  for (auto begin = items.begin(); begin != items.end();) {
    const Value key = pick(*begin);
    const auto end =
        std::find_if(begin + 1, items.end(), [&](const Value& item) { return pick(item) != key; });
    groups.push_back(
        Value::make<NamedTuple>(kNames, std::vector{as_written(*begin), Value::list({begin, end})}));
    begin = end;
  }
  return Value::list(std::move(groups));
}

std::size_t positive_count(const Call& call, std::string_view keyword) {
  call.accept({keyword, "fill_with"});
  // A count is often worked out with `/`.
  const Value& given = call.get(0, keyword);
  const Value whole = given.is_float() ? integer_of(given.as_float()) : Value();
  const std::int64_t count = whole.is_int() && whole == given ? whole.as_int() : call.integer(0, keyword);
  if (count < 1) fail(formatted("the argument `{}` must be at least 1", keyword));
  check_item_count(static_cast<std::size_t>(count));
  return static_cast<std::size_t>(count);
}

Value batch(const Call& call) {
  const std::size_t size = positive_count(call, "linecount");
  std::vector<Value> rows;
  for (Value& item : items_of(call)) {
    if (rows.empty() || rows.back().as_list().size() == size) rows.push_back(Value::list());
    rows.back().as_list().push_back(std::move(item));
  }
  if (const Value fill = optional(call, 1, "fill_with"); !rows.empty() && !fill.is_none()) {
    spend_on_items(size);
    rows.back().as_list().resize(size, fill);
  }
  return make_generator(std::move(rows));
}

Value slice(const Call& call) {
  const std::size_t count = positive_count(call, "slices");
  const Value fill = optional(call, 1, "fill_with");
  const std::vector<Value> items = items_of(call);
  spend(count);
  std::vector<Value> columns;
  auto next = items.begin();
  for (std::size_t column = 0; column < count; ++column) {
    const bool is_long = column < items.size() % count;
    const auto begin =
        std::exchange(next, next + static_cast<std::ptrdiff_t>(items.size() / count + (is_long ? 1 : 0)));
    columns.push_back(Value::list({begin, next}));
    if (!is_long && !fill.is_none()) columns.back().as_list().push_back(fill);
  }
  return make_generator(std::move(columns));
}

Value length(const Call& call) { return length_of(call.self); }

}  // namespace

void add_sequence_filters(BuiltinTable& table) {
  table.add(Needs::kNothing, {{"map", map},
                              {"select", select<true, false>},
                              {"reject", select<false, false>},
                              {"selectattr", select<true, true>},
                              {"rejectattr", select<false, true>},
                              {"join", join_items}});
  table.add(Needs::kValues, {{"length", length},
                             {"count", length},
                             {"list", [](const Call& call) { return Value::list(items_of(call)); }},
                             {"first", first},
                             {"last", last},
                             // Every run has to give the same text.
                             {"random", first},
                             {"reverse", reverse},
                             {"sort", sort},
                             {"dictsort", dictsort},
                             {"items",
                              [](const Call& call) {
                                return make_generator(call.self.is_undefined() ? std::vector<Value>()
                                                                               : pairs_of(call).as_list());
                              }},
                             {"unique", unique},
                             {"min", extreme<false>},
                             {"max", extreme<true>},
                             {"sum", sum},
                             {"groupby", groupby},
                             {"batch", batch},
                             {"slice", slice}});
}

}  // namespace headwater::jinja
