#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "jinja/object.h"

namespace headwater::jinja {

// Python's iterables that are no containers.

/// What `map`, `select` and their like give. As in Python it is always true, has no length, and is used up by
/// reading it. Unlike there, its items are worked out at once, but a failure waits until reading reaches it.
class Generator final : public Object {
 public:
  explicit Generator(std::vector<Value> items, std::optional<Error> failure = {})
      : items_(std::move(items)), failure_(std::move(failure)) {}

  std::string_view type_name() const override { return "generator"; }
  Value items() const override;

  std::optional<Value> next();
  /// `wanted in generator`.
  Value advance_to(const Value& wanted);

 private:
  mutable std::vector<Value> items_;
  mutable std::size_t position_ = 0;
  std::optional<Error> failure_;
};

inline Value make_generator(std::vector<Value> items) { return Value::make<Generator>(std::move(items)); }

/// `keys()`, `values()` or `items()` of a dict, which follow its changes.
class DictView final : public Object {
 public:
  enum class Part : std::uint8_t { kKeys, kValues, kItems };

  DictView(Value dict, Part part) : dict_(std::move(dict)), part_(part) {}

  std::string_view type_name() const override;
  Value items() const override;
  std::string repr() const override;
  bool truthy() const override { return known_dict().truthy(); }
  bool equals(const Value& other) const override;
  Value calculate(Arithmetic operation, const Value& left, const Value& right) const override;

 private:
  const Value& known_dict() const;

  Value dict_;
  Part part_;
};

class Range final : public Object {
 public:
  /// Fails for more than `kMaxRange` numbers.
  Range(std::int64_t start, std::int64_t stop, std::int64_t step);

  std::string_view type_name() const override { return "range"; }
  Value attribute(Name name) const override;
  Value item(const Value& key) const override;
  Value items() const override;
  std::string repr() const override;
  bool truthy() const override { return size_ > 0; }
  bool equals(const Value& other) const override;

  /// The number at `index`, which may lie just outside.
  std::int64_t at(std::int64_t index) const;
  std::int64_t size() const { return size_; }
  std::int64_t stride() const { return step_; }

 private:
  std::int64_t start_;
  std::int64_t stop_;
  std::int64_t step_;
  std::int64_t size_ = 0;
};

/// A tuple whose items also have names, like the groups of `groupby`.
class NamedTuple final : public Object {
 public:
  NamedTuple(std::span<const std::string_view> names, std::vector<Value> items)
      : names_(names), tuple_(Value::tuple(std::move(items))) {}

  std::string_view type_name() const override { return "tuple"; }
  Value attribute(Name name) const override;
  Value item(const Value& key) const override { return get_item(tuple_, key); }
  Value items() const override { return tuple_; }
  std::string repr() const override { return tuple_.repr(); }
  bool equals(const Value& other) const override { return tuple_ == other; }

 private:
  std::span<const std::string_view> names_;
  Value tuple_;
};

}  // namespace headwater::jinja
