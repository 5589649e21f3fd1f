#pragma once

#include <compare>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/name.h"
#include "jinja/error.h"
#include "jinja/value.h"

namespace headwater::jinja {

class Renderer;

/// The arguments of a call, which the caller owns.
struct Arguments {
  std::span<const Value> positional;
  std::span<const Name> keyword_names;
  std::span<const Value> keyword_values;
};

/// One call of a function, method or filter. A parameter is asked for by its position and its keyword.
struct Call : Arguments {
  static constexpr std::size_t kKeywordOnly = std::size_t{1} << 30U;

  Renderer& renderer;
  const Value& self;  ///< The receiver of a method, the input of a filter, or the callable itself.

  /// Null when the argument was not given.
  const Value* find(std::size_t position, std::string_view keyword) const;
  /// Fails when the argument was not given.
  const Value& get(std::size_t position, std::string_view keyword) const;
  Value get_or(std::size_t position, std::string_view keyword, Value fallback) const;

  // These fail on an argument of another type, and make the call's result unknown on an unknown one. A string
  // may hold holes. A fallback also stands in for `none`.
  std::string_view string(std::size_t position, std::string_view keyword) const;
  std::string_view string_or(std::size_t position, std::string_view keyword, std::string_view fallback) const;
  std::int64_t integer(std::size_t position, std::string_view keyword) const;
  std::int64_t integer_or(std::size_t position, std::string_view keyword, std::int64_t fallback) const;
  /// The truth of any value.
  bool flag_or(std::size_t position, std::string_view keyword, bool fallback) const;

  /// Fails if there are more arguments than these parameters, or a keyword that is not among them.
  void accept(std::initializer_list<std::string_view> parameters) const;
  /// Set if any argument is unknown or holds something unknown.
  std::optional<UnknownReason> unknown_argument() const;

  /// The receiver, in a method of class `T`.
  template <typename T>
  T& receiver() const {
    return static_cast<T&>(self.as_object());
  }
};

/// A function or method without state of its own. A lambda that captures nothing converts to it.
using Native = Value (*)(const Call& call);

enum class Arithmetic : std::uint8_t { kAdd, kSubtract, kMultiply, kDivide, kFloorDivide, kModulo, kPower };

/// A value that the host or a module defines; see `Value::make`. It is called with unknown arguments too.
/// Wherever a `Value` is returned, undefined means "there is no such thing".
class Object : public Shared {
 public:
  virtual std::string_view type_name() const = 0;

  /// `x.name` tries `method`, `attribute` and `item` in turn; `x['name']` tries `item` first.
  virtual Native method(Name /*name*/) const { return nullptr; }
  virtual Value attribute(Name /*name*/) const { return {}; }
  virtual Value item(const Value& /*key*/) const { return {}; }

  virtual bool is_callable() const { return false; }
  virtual Value call(const Call& call) const;

  /// What a loop goes over (the keys of a mapping), as a list or an unknown value. It also gives the length,
  /// and answers `in` for what is not a mapping.
  virtual Value items() const { return {}; }
  /// A mapping answers `in` through `item`, and gets `get`, `keys`, `values` and `items` for free.
  virtual bool is_mapping() const { return false; }

  virtual std::string str() const { return repr(); }
  virtual std::string repr() const;
  /// When not empty, the source map records this wherever the object is printed.
  virtual Name tag() const { return {}; }
  /// Set when the object's text is partly unknown, so that comparing it gives an unknown answer.
  virtual std::optional<UnknownReason> unknown_part() const { return std::nullopt; }

  virtual bool truthy() const { return true; }
  virtual bool equals(const Value& other) const;
  /// Nothing when the two have no order.
  virtual std::optional<std::partial_ordering> compare(const Value& /*other*/) const { return std::nullopt; }
  /// One of the two operands is this object.
  virtual Value calculate(Arithmetic /*operation*/, const Value& /*left*/, const Value& /*right*/) const {
    return {};
  }
};

/// A callable value. `name` is for messages.
Value make_function(std::string_view name, std::function<Value(const Call&)> body);
/// An object that has nothing but these attributes, like a Python module.
Value make_module(std::string_view name, Dict members);

// What the template's own syntax does, for callables that take any value. Unknown values spread.

/// `value.name`.
Value get_attribute(const Value& value, Name name);
/// `value[key]`.
Value get_item(const Value& value, const Value& key);
/// What a loop over `value` sees, as a list or tuple (maybe `value` itself), or an unknown value. Fails if it
/// cannot be iterated.
Value iterate(const Value& value);

}  // namespace headwater::jinja
