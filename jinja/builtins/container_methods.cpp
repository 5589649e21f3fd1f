#include <algorithm>
#include <iterator>
#include <numeric>
#include <vector>

#include "base/format.h"
#include "jinja/builtins/builtins.h"
#include "jinja/modules.h"
#include "jinja/renderer.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"
#include "jinja/values/views.h"

namespace headwater::jinja {
namespace {

/// A method that changes its receiver. If it cannot tell how, the receiver becomes unknown.
template <Native kChange, bool kReturnsNone = true>
Value changing(const Call& call) {
  try {
    if (!call.self.is_unknown() && may_change(call, call.self.birth())) return kChange(call);
  } catch (const Undecided& undecided) {
    call.self.forget(*undecided.unknown);
  }
  return kReturnsNone ? Value::none() : call.self;
}

// Lists and tuples.

std::vector<Value>& own_items(const Call& call) { return call.self.as_list(); }

std::ptrdiff_t clamped_position(const Call& call, std::int64_t position) {
  const std::int64_t size = std::ssize(own_items(call));
  return std::clamp<std::int64_t>(position < 0 ? position + size : position, 0, size);
}

Value index_of(const Call& call) {
  const Value& wanted = call.get(0, "value");
  const std::vector<Value>& items = own_items(call);
  spend_on_items(items.size());
  const std::ptrdiff_t end = clamped_position(call, call.integer_or(2, "stop", std::ssize(items)));
  for (std::ptrdiff_t index = clamped_position(call, call.integer_or(1, "start", 0)); index < end; ++index) {
    if (decided(equal(items[static_cast<std::size_t>(index)], wanted))) return index;
  }
  fail(formatted("`{}` is not in the {}", wanted.repr(), call.self.type_name()));
}

Value count_of(const Call& call) {
  spend_on_items(own_items(call).size());
  return std::ranges::count_if(own_items(call),
                               [&](const Value& item) { return decided(equal(item, call.get(0, "value"))); });
}

Value append(const Call& call) {
  call.accept({"object"});
  check_item_count(own_items(call).size() + 1);
  own_items(call).push_back(call.get(0, "object"));
  return Value::none();
}

Value extend(const Call& call) {
  call.accept({"iterable"});
  std::vector<Value> more = known_items(call.get(0, "iterable")).as_list();
  check_item_count(own_items(call).size() + more.size());
  spend_on_items(more.size());
  std::ranges::move(more, std::back_inserter(own_items(call)));
  return Value::none();
}

Value insert(const Call& call) {
  std::vector<Value>& items = own_items(call);
  check_item_count(items.size() + 1);
  spend_on_bytes(items.size() * sizeof(Value));
  items.insert(items.begin() + clamped_position(call, call.integer(0, "index")), call.get(1, "object"));
  return Value::none();
}

Value pop_item(const Call& call) {
  std::vector<Value>& items = own_items(call);
  const std::int64_t index = call.integer_or(0, "index", -1);
  if (items.empty()) fail("cannot pop from an empty list");
  if (index < -std::ssize(items) || index >= std::ssize(items))
    fail(formatted("the list has no item {} to pop", index));
  const auto position = items.begin() + clamped_position(call, index);
  spend_on_items(static_cast<std::size_t>(items.end() - position));
  Value item = std::move(*position);
  items.erase(position);
  return item;
}

Value remove_item(const Call& call) {
  own_items(call).erase(own_items(call).begin() + index_of(call).as_int());
  return Value::none();
}

Value reverse_in_place(const Call& call) {
  spend_on_items(own_items(call).size());
  std::ranges::reverse(own_items(call));
  return Value::none();
}

Value sort_in_place(const Call& call) {
  std::vector<Value> items = own_items(call);
  std::vector<Value> keys = items;
  if (const Value key = call.get_or(Call::kKeywordOnly, "key", Value::none()); !key.is_none()) {
    for (Value& item : keys) item = call.renderer.call(key, {std::span(&item, 1)});
  }
  sort_by_keys(items, keys, call.flag_or(Call::kKeywordOnly, "reverse", false));
  own_items(call) = std::move(items);
  return Value::none();
}

Value clear(const Call& call) {
  if (call.self.is_list()) {
    own_items(call).clear();
  } else {
    call.self.as_dict() = Dict();
  }
  return Value::none();
}

// Dicts and other mappings.

Value get(const Call& call) {
  const Value& key = call.get(0, "key");
  if (call.self.is_object()) {
    Value item = call.self.as_object().item(known(key));
    return item.is_undefined() ? call.get_or(1, "default", Value::none()) : item;
  }
  if (!call.keyword_names.empty()) fail("`dict.get` takes no named arguments", "write `get(key, fallback)`");
  Value is_there = contains(call.self, key);
  if (is_there.is_unknown()) return is_there;
  return is_there.as_bool() ? get_item(call.self, key) : call.get_or(1, "default", Value::none());
}

template <DictView::Part kPart>
Value view(const Call& call) {
  Value entries = entries_of(call.self);
  return entries.is_unknown() ? entries : Value::make<DictView>(std::move(entries), kPart);
}

Value update(const Call& call) {
  const Value more = known(dict_of_arguments(call));
  for (const auto& [key, value] : more.as_dict()) {
    // An unknown key may be any of those that are there.
    if (key.is_unknown()) known(key);
    call.self.as_dict().set(key, value);
  }
  return Value::none();
}

Value setdefault(const Call& call) {
  const Value& key = call.get(0, "key");
  if (!decided(contains(call.self, key)))
    call.self.as_dict().set(key, call.get_or(1, "default", Value::none()));
  return *call.self.as_dict().find(known(key));
}

Value pop_key(const Call& call) {
  const Value& key = call.get(0, "key");
  if (!decided(contains(call.self, key))) {
    if (const Value* const fallback = call.find(1, "default")) return *fallback;
    fail(formatted("the dict has no key `{}`", key.str()));
  }
  Value value = *call.self.as_dict().find(key);
  call.self.as_dict().erase(key);
  return value;
}

/// The last entry of a dict, or a member of a set.
Value pop_entry(const Call& call) {
  Dict& dict = call.self.as_dict();
  if (dict.empty()) fail(formatted("cannot pop from an empty {}", call.self.type_name()));
  const Dict::Entry entry = *(dict.end() - 1);
  dict.erase(known(entry.key));
  return call.self.is_set() ? entry.key : Value::tuple({entry.key, entry.value});
}

Value fromkeys(const Call& call) {
  const Value keys = known_items(call.get(0, "iterable"));
  Dict entries;
  for (const Value& key : keys.as_list()) entries.set(key, call.get_or(1, "value", Value::none()));
  return Value::dict(std::move(entries));
}

// Sets.

/// The members of `set` that are in `other`, or those that are not.
Dict members_by(const Value& set, const Value& other, bool are_in_other) {
  spend(set.as_dict().size());
  Dict members;
  for (const Dict::Entry& entry : set.as_dict()) {
    if (decided(contains(other, entry.key)) == are_in_other) members.set(entry.key, Value::none());
  }
  return members;
}

Dict united(Dict members, const Dict& more) {
  for (const Dict::Entry& entry : more) members.set(entry.key, Value::none());
  return members;
}

using SetOperation = Dict (*)(const Value&, const Value&);

Dict set_union(const Value& left, const Value& right) { return united(left.as_dict(), right.as_dict()); }
Dict intersection(const Value& left, const Value& right) { return members_by(left, right, true); }
Dict difference(const Value& left, const Value& right) { return members_by(left, right, false); }
Dict symmetric_difference(const Value& left, const Value& right) {
  return united(members_by(left, right, false), members_by(right, left, false));
}

template <SetOperation kOperation>
Value combined(const Call& call) {
  Value result = Value::set(call.self.as_dict());
  for (const Value& other : call.positional) result = Value::set(kOperation(result, known(make_set(other))));
  return result;
}

template <SetOperation kOperation>
Value combine_in_place(const Call& call) {
  call.self.as_dict() = combined<kOperation>(call).as_dict();
  return Value::none();
}

Value other_set(const Call& call) { return known(make_set(call.get(0, "other"))); }

Value add_member(const Call& call) {
  call.self.as_dict().set(known(call.get(0, "element")), Value::none());
  return Value::none();
}

template <bool kMustExist>
Value remove_member(const Call& call) {
  const Value& member = call.get(0, "element");
  if (!decided(contains(call.self, member)) && kMustExist)
    fail(formatted("`{}` is not in the set", member.repr()));
  call.self.as_dict().erase(member);
  return Value::none();
}

}  // namespace

void sort_by_keys(std::vector<Value>& items, std::span<const Value> keys, bool reverse_in_place) {
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
    return reverse_in_place ? is_less(keys[b], keys[a]) : is_less(keys[a], keys[b]);
  });
  std::vector<Value> sorted;
  sorted.reserve(items.size());
  for (const std::size_t index : order) sorted.push_back(items[index]);
  items = std::move(sorted);
}

void add_tuple_methods(BuiltinTable& table) {
  table.add(Needs::kValues, {{"index", index_of}, {"count", count_of}});
}

void add_list_methods(BuiltinTable& table) {
  table.add(Needs::kValues, {{"copy", [](const Call& call) { return Value::list(own_items(call)); }}});
  table.add(Needs::kNothing, {{"append", changing<append>},
                              {"extend", changing<extend>},
                              {"insert", changing<insert>},
                              {"pop", changing<pop_item, false>},
                              {"remove", changing<remove_item>},
                              {"reverse", changing<reverse_in_place>},
                              {"sort", changing<sort_in_place>},
                              {"clear", changing<clear>}});
}

void add_mapping_methods(BuiltinTable& table) {
  using enum DictView::Part;
  table.add(Needs::kNothing,
            {{"get", get}, {"keys", view<kKeys>}, {"values", view<kValues>}, {"items", view<kItems>}});
}

void add_dict_methods(BuiltinTable& table) {
  table.add(Needs::kValues, {{"copy", [](const Call& call) { return Value::dict(call.self.as_dict()); }},
                             {"fromkeys", fromkeys}});
  table.add(Needs::kNothing, {{"update", changing<update>},
                              {"setdefault", changing<setdefault, false>},
                              {"pop", changing<pop_key, false>},
                              {"popitem", changing<pop_entry, false>},
                              {"clear", changing<clear>}});
}

void add_set_methods(BuiltinTable& table) {
  table.add(
      Needs::kValues,
      {{"copy", [](const Call& call) { return Value::set(call.self.as_dict()); }},
       {"union", combined<set_union>},
       {"intersection", combined<intersection>},
       {"difference", combined<difference>},
       {"symmetric_difference", combined<symmetric_difference>},
       {"issubset", [](const Call& call) -> Value { return difference(call.self, other_set(call)).empty(); }},
       {"issuperset",
        [](const Call& call) -> Value { return difference(other_set(call), call.self).empty(); }},
       {"isdisjoint",
        [](const Call& call) -> Value { return intersection(call.self, other_set(call)).empty(); }}});
  table.add(Needs::kNothing,
            {{"add", changing<add_member>},
             {"remove", changing<remove_member<true>>},
             {"discard", changing<remove_member<false>>},
             {"pop", changing<pop_entry, false>},
             {"clear", changing<clear>},
             {"update", changing<combine_in_place<set_union>>},
             {"intersection_update", changing<combine_in_place<intersection>>},
             {"difference_update", changing<combine_in_place<difference>>},
             {"symmetric_difference_update", changing<combine_in_place<symmetric_difference>>}});
}

}  // namespace headwater::jinja
