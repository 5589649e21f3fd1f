// Python's `itertools`. The endless iterators stop after `kMaxRange` items.

#include <algorithm>
#include <vector>

#include "jinja/modules.h"
#include "jinja/renderer.h"
#include "jinja/values/budget.h"
#include "jinja/values/operators.h"
#include "jinja/values/views.h"

namespace headwater::jinja {
namespace {

using Items = std::vector<Value>;

Items items_of(const Value& iterable) {
  const Value items = known_items(iterable);
  spend_on_items(items.as_list().size());
  return items.as_list();
}

void add(Items& items, Value item) {
  step();
  check_item_count(items.size() + 1);
  items.push_back(std::move(item));
}

Items count(const Call& call) {
  Items items = {call.get_or(0, "start", 0)};
  while (std::ssize(items) < kMaxRange)
    add(items, calculate(Arithmetic::kAdd, items.back(), call.get_or(1, "step", 1)));
  return items;
}

Items cycle(const Call& call) {
  Items items = items_of(call.get(0, "iterable"));
  for (std::size_t index = 0; !items.empty() && std::ssize(items) < kMaxRange; ++index)
    add(items, items[index]);
  return items;
}

Items repeat(const Call& call) {
  Items items;
  for (std::int64_t left = call.integer_or(1, "times", kMaxRange); left > 0; --left)
    add(items, call.get(0, "object"));
  return items;
}

Items accumulate(const Call& call) {
  const Value function = call.get_or(1, "func", Value::none());
  Items totals = items_of(call.get(0, "iterable"));
  if (Value initial = call.get_or(Call::kKeywordOnly, "initial", Value::none()); !initial.is_none())
    totals.insert(totals.begin(), std::move(initial));
  for (std::size_t index = 1; index < totals.size(); ++index) {
    step();
    totals[index] = function.is_none()
                        ? calculate(Arithmetic::kAdd, totals[index - 1], totals[index])
                        : call.renderer.call(function, {std::span(totals).subspan(index - 1, 2)});
  }
  return totals;
}

Items chained(std::span<const Value> iterables) {
  Items items;
  for (const Value& iterable : iterables) {
    for (Value& item : items_of(iterable)) add(items, std::move(item));
  }
  return items;
}

class Chain final : public Object {
 public:
  std::string_view type_name() const override { return "type"; }
  bool is_callable() const override { return true; }
  Value call(const Call& call) const override { return make_generator(chained(call.positional)); }
  Native method(Name name) const override {
    if (name != "from_iterable") return nullptr;
    return [](const Call& call) { return make_generator(chained(items_of(call.get(0, "iterable")))); };
  }
};

Items compress(const Call& call) {
  const Items data = items_of(call.get(0, "data"));
  const Items selectors = items_of(call.get(1, "selectors"));
  Items items;
  for (std::size_t index = 0; index < std::min(data.size(), selectors.size()); ++index) {
    if (decided(selectors[index])) items.push_back(data[index]);
  }
  return items;
}

Items islice(const Call& call) {
  const bool has_start = call.positional.size() > 2;
  return items_of(get_slice(known_items(call.get(0, "iterable")),
                            has_start ? call.positional[1] : Value::none(),
                            call.get(has_start ? 2 : 1, "stop"), call.get_or(3, "step", Value::none())));
}

Items starmap(const Call& call) {
  Items items = items_of(call.get(1, "iterable"));
  for (Value& item : items) item = call.renderer.call(call.get(0, "function"), {items_of(item)});
  return items;
}

Value tee(const Call& call) {
  const Value items = known_items(call.get(0, "iterable"));
  Items copies;
  for (std::int64_t left = call.integer_or(1, "n", 2); left > 0; --left)
    add(copies, make_generator(items_of(items)));
  return Value::tuple(std::move(copies));
}

Items zip_longest(const Call& call) {
  const Value fill = call.get_or(Call::kKeywordOnly, "fillvalue", Value::none());
  Items rows;
  for (std::size_t column = 0; column < call.positional.size(); ++column) {
    for (std::size_t row = 0; Value& item : items_of(call.positional[column])) {
      if (row == rows.size()) add(rows, Value::tuple(Items(call.positional.size(), fill)));
      rows[row++].as_list()[column] = std::move(item);
    }
  }
  return rows;
}

/// Which positions a choice may take, given the earlier ones.
enum class Order : std::uint8_t { kAny, kDistinct, kRising, kNotFalling };

/// Every tuple of one item from each pool, in the order of their positions.
class Chooser {
 public:
  Chooser(std::vector<Items> pools, Order order) : pools_(std::move(pools)), order_(order) {}

  Items all() {
    choose_next();
    return std::move(tuples_);
  }

 private:
  void choose_next() {
    check_value_depth(positions_.size());
    if (positions_.size() == pools_.size()) {
      spend(pools_.size());
      Items tuple;
      tuple.reserve(pools_.size());
      for (std::size_t pool = 0; pool < pools_.size(); ++pool)
        tuple.push_back(pools_[pool][positions_[pool]]);
      return add(tuples_, Value::tuple(std::move(tuple)));
    }
    const bool is_sorted = order_ >= Order::kRising && !positions_.empty();
    const std::size_t first = is_sorted ? positions_.back() + (order_ == Order::kRising ? 1 : 0) : 0;
    for (std::size_t position = first; position < pools_[positions_.size()].size(); ++position) {
      if (order_ == Order::kDistinct && std::ranges::contains(positions_, position)) continue;
      positions_.push_back(position);
      choose_next();
      positions_.pop_back();
    }
  }

  std::vector<Items> pools_;
  Order order_;
  std::vector<std::size_t> positions_;
  Items tuples_;
};

std::vector<Items> repeated_pools(const std::vector<Items>& once, std::int64_t times) {
  if (times < 0) fail("a length cannot be negative");
  std::vector<Items> pools;
  for (; times > 0 && !once.empty(); --times) {
    check_value_depth(pools.size());
    for (const Items& pool : once) spend_on_items(pools.emplace_back(pool).size());
  }
  return pools;
}

Items product(const Call& call) {
  std::vector<Items> pools;
  pools.reserve(call.positional.size());
  for (const Value& iterable : call.positional) pools.push_back(items_of(iterable));
  return Chooser(repeated_pools(pools, call.integer_or(Call::kKeywordOnly, "repeat", 1)), Order::kAny).all();
}

template <Order kOrder>
Items selections(const Call& call) {
  const Items pool = items_of(call.get(0, "iterable"));
  const std::int64_t length =
      kOrder == Order::kDistinct ? call.integer_or(1, "r", std::ssize(pool)) : call.integer(1, "r");
  return Chooser(repeated_pools({pool}, length), kOrder).all();
}

}  // namespace

Value itertools_module() {
  Dict members = {{"chain", Value::make<Chain>()}, {"tee", make_function("tee", tee)}};
  const auto add_iterator = [&](std::string_view name, Items (*items)(const Call&)) {
    members.set(name, make_function(name, [items](const Call& call) { return make_generator(items(call)); }));
  };
  add_iterator("count", count);
  add_iterator("cycle", cycle);
  add_iterator("repeat", repeat);
  add_iterator("accumulate", accumulate);
  add_iterator("compress", compress);
  add_iterator("islice", islice);
  add_iterator("starmap", starmap);
  add_iterator("zip_longest", zip_longest);
  add_iterator("product", product);
  add_iterator("permutations", selections<Order::kDistinct>);
  add_iterator("combinations", selections<Order::kRising>);
  add_iterator("combinations_with_replacement", selections<Order::kNotFalling>);
  return make_module("itertools", std::move(members));
}

}  // namespace headwater::jinja
