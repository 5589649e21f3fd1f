#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "semantic/types/base_type.h"
#include "semantic/types/formula.h"
#include "semantic/types/signature.h"

namespace headwater::semantic {

/// A map whose keys are views of the embedded data files, and whose values stay put.
template <typename Value>
class Table {
 public:
  const Value* find(std::string_view name) const {
    const auto found = entries_.find(name);
    return found == entries_.end() ? nullptr : &found->second;
  }
  Value& operator[](std::string_view name) { return entries_[name]; }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  std::unordered_map<std::string_view, Value> entries_;
};

/// Which base types convert to which.
class Conversions {
 public:
  struct Entry {
    std::int16_t cost = -1;
    std::int16_t target = -1;  ///< Into `TypeSystem::coercion_targets`, where the data gives parameters.

    bool exists() const { return cost >= 0; }
  };

  void resize(std::size_t base_count) {
    base_count_ = base_count;
    entries_.resize(base_count * base_count);
  }
  bool empty() const { return entries_.empty(); }
  Entry& at(std::size_t from, std::size_t to) { return entries_[from * base_count_ + to]; }
  Entry at(std::size_t from, std::size_t to) const { return entries_[from * base_count_ + to]; }

 private:
  std::size_t base_count_ = 0;
  std::vector<Entry> entries_;
};

/// One `[supertypes]` section.
struct MergeRules {
  std::vector<Signature> rules;
  bool exact = false;                    ///< Only types of the same base meet.
  bool no_literals = false;              ///< A literal counts as a column of its type.
  std::vector<const BaseType*> ranking;  ///< Of two types that do not meet, the later one here wins.
};

/// A dialect's types.txt and conversions.txt. docs/dialect-data.md explains each part.
class TypeSystem {
 public:
  explicit TypeSystem(std::span<const std::string_view> files);
  /// The same types, so that a `Type` serves in both, under more lines. Those cannot declare a type.
  TypeSystem(const TypeSystem& other, std::string_view changes);

  struct Settings {
    bool prefers_categories = false;  ///< PostgreSQL's way to choose an overload, instead of the cheapest.
    bool ties_are_errors = false;
    bool third_supertype = false;
    bool drops_unequal_parameters = false;
    bool merges_fields_by_name = false;
    bool else_comes_first = false;
    bool literals_merge_once = false;
    bool folds_null_calls = false;
    bool flat_arrays = false;
    bool scalar_functions_in_from = false;
    bool checks_coerced_text = false;
    bool checks_cast_text = false;
    bool checks_typed_literals = false;
    bool text_merges_first = false;
    bool exact_arrays = false;
    bool no_nested_arrays = false;
    bool no_other_types = false;
    int any_cost = 1000;
  };

  const BaseType* find_base(std::string_view name) const;
  /// The first declared of that kind, or null.
  const BaseType* first_of(TypeKind kind) const { return first_of_kind[static_cast<std::size_t>(kind)]; }
  Type null_type() const { return first_of(TypeKind::kNull)->plain; }

  /// A type, a family or `any`.
  BaseSet read_bases(Scanner& scanner) const;
  /// A word, or `@set`.
  void read_words(Scanner& scanner, std::vector<std::string_view>& into) const;
  const MergeRules& read_merge_rules(Scanner& scanner) const;

  Settings settings;
  std::shared_ptr<std::deque<BaseType>> shared_bases = std::make_shared<std::deque<BaseType>>();
  std::deque<BaseType>& bases = *shared_bases;
  std::array<const BaseType*, static_cast<std::size_t>(TypeKind::kOther) + 1> first_of_kind{};
  Table<const BaseType*> bases_by_name;
  Table<const BaseType*> synonyms;
  Table<BaseSet> families;
  Table<std::vector<std::string_view>> words;

  Table<Definition> definitions;
  Table<Definition> names;
  Table<Definition> literals;
  Table<Definition> seeds;

  Conversions coercions;
  Conversions call_coercions;  ///< Includes `coercions`.
  Conversions casts;
  Conversions try_casts;    ///< Empty where they are the same as `casts`.
  Conversions assignments;  ///< Likewise.
  std::vector<Type> coercion_targets;

  MergeRules general_merge;
  Table<MergeRules> merges;
};

}  // namespace headwater::semantic
