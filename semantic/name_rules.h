#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/name.h"
#include "semantic/name_choices.h"

namespace headwater::semantic {

/// How a dialect spells, finds and makes up names: its names.txt, which docs/dialect-data.md describes.
struct NameRules {
  /// A name with a number in it, such as `_col0` or `f0_`.
  struct Numbered {
    Name prefix;
    Name suffix;
    std::size_t first = 0;

    Name at(std::size_t index) const;
  };

  /// A column that every table or query has, and that `*` leaves out.
  struct PseudoColumn {
    Name name;  ///< A pattern, for `fits_pattern`.
    Name type;
  };

  /// A key of names.txt that picks one value of an enum. The functions take and give that value's position.
  struct Choice {
    std::string_view key;
    const std::vector<std::string>& (*spellings)();
    std::size_t (*get)(const NameRules& rules);
    void (*set)(NameRules& rules, std::size_t value);
  };

  static std::span<const Choice> choices();
  /// Throws `std::logic_error` for a line that it does not know, since the files are ours.
  static NameRules parse(std::string_view text);

  /// The name that the engine stores for an identifier.
  Name stored(Name written, bool is_quoted) const;
  bool is_case_sensitive() const { return letter_case == LetterCase::kSensitive; }
  /// What is equal for two stored names just if they mean the same.
  Name comparable(Name stored) const { return is_case_sensitive() ? stored : stored.lower(); }
  bool has(NameFeature feature) const { return features[std::to_underlying(feature)]; }
  AliasRule aliases_in(Clause clause) const { return aliases[std::to_underlying(clause)]; }

  std::bitset<kValueCount<NameFeature>> features;
  std::array<AliasRule, kValueCount<Clause>> aliases{};
  AliasesInAggregates aliases_in_aggregates{};
  Folding unquoted{};
  Folding quoted{};
  LetterCase letter_case{};
  DefaultNames default_names{};
  DuplicateColumns duplicate_columns{};
  Comma comma{};
  UsingPosition using_position{};
  UsingType using_type{};
  UsingLookup using_lookup{};
  ColumnLists column_lists{};
  Generators generators{};
  PivotNames pivot_names{};
  PivotValues pivot_values{};
  Recursion recursion{};
  DistinctOrder distinct_order{};
  SetOrder set_order{};

  Numbered numbered_columns;  ///< For columns that have no other name.
  Numbered values_columns;
  Name set_column;   ///< Of a function that gives rows of one value. If empty, the function's name serves.
  Name safe_prefix;  ///< What qualifies a function so that it gives null in place of an error.
  std::size_t longest_name = SIZE_MAX;  ///< In bytes. The engine cuts off the rest.
  /// For `last-word`: the functions whose column is called otherwise than they are.
  std::unordered_map<Name, Name> function_columns;
  std::vector<Name> builtin_schemas;  ///< What may qualify a built-in function.
  std::vector<Name> system_tables;    ///< Patterns, for `Dialect::is_system_table`.
  std::vector<PseudoColumn> pseudo_columns;
  PseudoColumn external_column;  ///< The first column of every external table, spelled as it is stored.
};

/// The pattern is in lower case, and a final `*` stands for any ending.
bool fits_pattern(Name name, std::string_view pattern);

}  // namespace headwater::semantic
