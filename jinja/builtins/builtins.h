#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/name.h"
#include "jinja/object.h"

namespace headwater::jinja {

class Interpreter;

/// What a built-in needs to know of its receiver and arguments. With less, its result is unknown.
enum class Needs : std::uint8_t {
  kNothing,
  kValues,  ///< None of them is unknown. A hole in a string passes through like any character.
  kText,    ///< Nor does any of them hold a hole. What lies inside containers is the built-in's own concern.
};

/// A filter, test or method.
struct Builtin {
  Native function = nullptr;
  Needs needs = Needs::kNothing;

  explicit operator bool() const { return function != nullptr; }
  Value operator()(const Call& call) const;
};

class BuiltinTable {
 public:
  struct Entry {
    std::string_view name;
    Native function;
  };

  void add(Needs needs, std::initializer_list<Entry> entries);
  /// Empty when there is none of that name.
  Builtin find(Name name) const;
  std::vector<Name> names() const;
  /// "did you mean `lower`?", or empty.
  std::string help_for(Name name) const;
  /// Fails with the nearest name. `kind` is "filter" or "test".
  [[noreturn]] void fail_missing(std::string_view kind, Name name) const;

 private:
  std::unordered_map<Name, Builtin> entries_;
};

const BuiltinTable& filters();
const BuiltinTable& tests();
Builtin find_method(const Value& receiver, Name name);
/// A hint for a method that the receiver lacks.
std::string help_for_method(const Value& receiver, Name name);
/// `range` and its like. Undefined for any other name.
Value language_global(Name name);

// The parts of those tables.
void add_text_filters(BuiltinTable& table);
void add_wrapping_filters(BuiltinTable& table);
void add_html_filters(BuiltinTable& table);
void add_value_filters(BuiltinTable& table);
void add_sequence_filters(BuiltinTable& table);
void add_string_methods(BuiltinTable& table);
void add_string_predicates(BuiltinTable& table);
void add_encoding_methods(BuiltinTable& table);
void add_tuple_methods(BuiltinTable& table);
void add_list_methods(BuiltinTable& table);
void add_mapping_methods(BuiltinTable& table);
void add_dict_methods(BuiltinTable& table);
void add_set_methods(BuiltinTable& table);

// Shared between filters, tests and methods.

/// Whether a method may go on to change its receiver, which was made at `birth`. Under an unknown condition
/// an older one becomes unknown instead.
bool may_change(const Call& call, std::uint64_t birth);
/// The keyword arguments, added to the entries of the positional argument if there is one. It may be unknown.
Value dict_of_arguments(const Arguments& arguments);
/// Sorts stably by the `keys`, which run parallel to the items.
void sort_by_keys(std::vector<Value>& items, std::span<const Value> keys, bool reverse);
/// `str.strip` and its one-sided forms, keeping the origins of the text.
Value stripped(const Call& call, const Value& text, bool left, bool right);
/// A negative `count` means all.
std::string replaced(std::string_view text, std::string_view old, std::string_view replacement,
                     std::int64_t count);
/// The items' texts, keeping their origins.
Value joined(const Interpreter& interpreter, std::span<const Value> items, std::string_view separator);
/// `str.center`.
std::string centered(std::string_view text, std::int64_t width, std::string_view fill);
/// `str.islower` and `str.isupper`.
bool is_all_in_case(std::string_view text, bool upper);

}  // namespace headwater::jinja
