#pragma once

#include <array>
#include <atomic>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/unknown.h"

namespace headwater::jinja {

class Dict;
class Macro;
class Object;
struct Trace;

/// The part of a value that lives on the heap, shared by its copies.
class Shared {
 public:
  Shared() = default;
  Shared(const Shared& /*other*/) {}
  Shared& operator=(const Shared&) = delete;
  virtual ~Shared() = default;

  /// Lets go of the values that a template has put into it.
  virtual void discard_contents() {}

 private:
  friend class Value;

  mutable std::atomic<std::uint32_t> references_ = 1;
  std::optional<UnknownReason> forgotten_;
  mutable const Shared* next_to_free_ = nullptr;
};

/// A Python value, two words in size. As in Python, the copies of a list, dict or set are one mutable thing.
/// Threads may share a value that none of them changes; give a template the `private_copy` of such a value.
class Value {
 public:
  enum class Kind : std::uint8_t {
    kUndefined,
    kNone,
    kBool,
    kInt,
    kFloat,
    kUnknown,  ///< Only the warehouse, or a variable that is not set, could tell. Prints as a hole.
    kMacro,
    kString,
    kList,
    kTuple,
    kDict,
    kSet,
    kObject,
  };

  /// What a filter has said about a string.
  enum class Marker : std::uint8_t { kPlain, kMarkup, kAsText, kAsNative, kAsBool, kAsNumber };

  /// Undefined.
  Value() = default;
  template <std::integral Integer>
  Value(Integer number)
      : Value(std::same_as<Integer, bool> ? Kind::kBool : Kind::kInt, static_cast<std::int64_t>(number)) {}
  Value(double number) : Value(Kind::kFloat, number) {}
  Value(std::string_view text);
  Value(std::string text);
  Value(const char* text) : Value(std::string_view(text)) {}
  /// Only refers to the macro, which has to outlive the value.
  explicit Value(const Macro& macro) : Value(Kind::kMacro, &macro) {}

  static Value none() { return {Kind::kNone, std::int64_t{0}}; }
  static Value unknown(UnknownReason reason) { return {Kind::kUnknown, static_cast<std::int64_t>(reason)}; }
  static Value list(std::vector<Value> items = {});
  static Value tuple(std::vector<Value> items);
  static Value dict();
  static Value dict(Dict entries);
  /// The keys of `members`.
  static Value set(Dict members);
  template <std::derived_from<Object> T, typename... Arguments>
  static Value make(Arguments&&... arguments) {
    return adopting(Kind::kObject, new T(std::forward<Arguments>(arguments)...));
  }
  /// Another reference to an object that `make` made.
  static Value of(const Object& object);

  Value(const Value& other) noexcept : data_(other.data_) {
    if (is_shared()) shared()->references_.fetch_add(1, std::memory_order_relaxed);
  }
  Value(Value&& other) noexcept : data_(std::exchange(other.data_, {})) {}
  Value& operator=(Value other) noexcept {
    std::swap(data_, other.data_);
    return *this;
  }
  ~Value() {
    if (is_shared()) release();
  }

  /// A list, dict or set that was changed under an unknown condition is `kUnknown` from then on.
  Kind kind() const {
    return data_.kind >= Kind::kList && shared()->forgotten_ ? Kind::kUnknown : data_.kind;
  }
  bool is_undefined() const { return data_.kind == Kind::kUndefined; }
  bool is_none() const { return data_.kind == Kind::kNone; }
  bool is_bool() const { return data_.kind == Kind::kBool; }
  bool is_int() const { return data_.kind == Kind::kInt; }
  bool is_float() const { return data_.kind == Kind::kFloat; }
  /// A bool counts, as in Python.
  bool is_integral() const { return is_int() || is_bool(); }
  bool is_number() const { return is_integral() || is_float(); }
  bool is_unknown() const { return kind() == Kind::kUnknown; }
  bool is_macro() const { return data_.kind == Kind::kMacro; }
  bool is_string() const { return data_.kind == Kind::kString; }
  bool is_list() const { return kind() == Kind::kList; }
  bool is_list_or_tuple() const { return is_list() || kind() == Kind::kTuple; }
  bool is_dict() const { return kind() == Kind::kDict; }
  bool is_set() const { return kind() == Kind::kSet; }
  bool is_object() const { return kind() == Kind::kObject; }

  // Each of these needs a value of its kind.
  bool as_bool() const { return as_int() != 0; }
  std::int64_t as_int() const { return payload<std::int64_t>(); }
  /// Of any number.
  double as_float() const { return is_float() ? payload<double>() : static_cast<double>(as_int()); }
  /// A short string lies in the value itself, so the view ends when this value is moved or destroyed.
  std::string_view as_string() const {
    return is_shared() ? long_string() : std::string_view(data_.bytes.data(), data_.flags & kSizeMask);
  }
  /// Of a list or a tuple.
  std::vector<Value>& as_list() const;
  /// Of a dict or a set.
  Dict& as_dict() const;
  /// Of a dict, for a look at its keys and at the members that are no containers. That does not make a
  /// private copy copy anything.
  const Dict& peek_dict() const;
  const Macro& as_macro() const { return *payload<const Macro*>(); }
  Object& as_object() const;
  /// Null unless this is an object of that class.
  template <std::derived_from<Object> T>
  T* as() const {
    return is_object() ? dynamic_cast<T*>(&as_object()) : nullptr;
  }

  /// Set for an unknown value, and for a string that holds a hole.
  std::optional<UnknownReason> unknown_reason() const {
    if (is_string() ? (data_.flags & kHoleFlag) == 0 : !is_unknown()) return std::nullopt;
    return find_reason();
  }
  /// The same, but also looks inside containers.
  std::optional<UnknownReason> unknown_within() const;

  /// Python's `bool()`. An unknown value has no truth: ask `unknown_reason` first.
  bool truthy() const;
  /// Python's `str()` and `repr()`. Undefined prints nothing.
  std::string str() const;
  std::string repr() const;
  /// As Python names it: `str`, `list`, `NoneType`.
  std::string_view type_name() const;
  /// Python's `==`, except that holes compare as text and an unknown value equals nothing.
  friend bool operator==(const Value& left, const Value& right);
  /// Python's `is`.
  bool is_same(const Value& other) const;

  /// A deep copy of containers that is made only as far as it is used, so it costs next to nothing. The
  /// original must not change afterwards, and must not hold private copies itself if threads share it.
  Value private_copy() const;

  // The rest serves the engine.

  Marker marker() const {
    return is_string() ? static_cast<Marker>(data_.flags >> kMarkerShift) : Marker::kPlain;
  }
  Value marked(Marker marker) const;
  /// A string that knows where its parts were written.
  static Value traced(std::string text, Trace trace);
  /// Null for any other value.
  const Trace* trace() const;
  /// The undefined value of a variable that has not been assigned yet.
  static Value unset() {
    Value value;
    value.data_.flags = 1;
    return value;
  }
  bool is_unset() const { return is_undefined() && data_.flags == 1; }
  /// An undefined value that even a lenient rendering may not look into.
  static Value strictly_undefined() {
    Value value;
    value.data_.flags = 2;
    return value;
  }
  bool is_strictly_undefined() const { return is_undefined() && data_.flags == 2; }
  /// Makes a container or an object unknown to everything that refers to it.
  void forget(UnknownReason reason) const { shared()->forgotten_ = reason; }
  /// Whether it is a container or an object, even one that has become unknown.
  bool may_hold_values() const { return data_.kind >= Kind::kList; }
  /// Empties such a value.
  void discard_contents() const { shared()->discard_contents(); }
  /// When a container was made, on the clock of `next_birth`.
  std::uint64_t birth() const;

 private:
  static constexpr std::size_t kInlineBytes = 14;
  static constexpr unsigned kSizeMask = 0x0F;  ///< All four bits are set when the value is on the heap.
  static constexpr unsigned kHoleFlag = 0x10;
  static constexpr unsigned kMarkerShift = 5;

  struct alignas(std::int64_t) Data {
    std::array<char, kInlineBytes> bytes;
    std::uint8_t flags;
    Kind kind;
  };

  template <typename Payload>
  Value(Kind kind, Payload payload) {
    data_.kind = kind;
    std::memcpy(data_.bytes.data(), static_cast<const void*>(&payload), sizeof(std::int64_t));
  }
  /// Takes over one reference, such as the one that a new `Shared` starts with.
  static Value adopting(Kind kind, const Shared* shared) {
    Value value(kind, shared);
    value.data_.flags = kSizeMask;
    return value;
  }

  template <typename Payload>
  Payload payload() const {
    Payload result;
    std::memcpy(static_cast<void*>(&result), data_.bytes.data(), sizeof(std::int64_t));
    return result;
  }
  bool is_shared() const { return (data_.flags & kSizeMask) == kSizeMask; }
  Shared* shared() const { return payload<Shared*>(); }
  std::string_view long_string() const;
  UnknownReason find_reason() const;
  void release() noexcept;

  Data data_{};
};

/// Rises with every call in a thread. It tells what was made under an unknown condition from what was there
/// before.
std::uint64_t next_birth();

/// Python's dict: entries in the order of their first insertion.
class Dict {
 public:
  struct Entry {
    Value key;
    Value value;
  };

  Dict() = default;
  Dict(std::initializer_list<Entry> entries);

  /// Null when there is no such key.
  const Value* find(const Value& key) const;
  /// The same without making a value of the key.
  const Value* find_text(std::string_view key) const;
  void set(Value key, Value value);
  bool erase(const Value& key);
  void reserve(std::size_t size) { entries_.reserve(size); }

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  /// Set when a key is unknown, so that a key that is not found may still be there.
  std::optional<UnknownReason> unknown_key() const { return unknown_key_; }

 private:
  friend class Value;

  template <typename Matches>
  const Entry* probe(std::size_t hash, Matches matches) const;
  const Entry* find_entry(const Value& key) const;
  void index(std::size_t position);
  void rebuild_index();

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> buckets_;  ///< Positions plus one. A small dict has none, and is scanned.
  std::optional<UnknownReason> unknown_key_;
};

}  // namespace headwater::jinja
