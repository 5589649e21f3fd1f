#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/name.h"
#include "semantic/types/base_type.h"
#include "semantic/types/formula.h"

namespace headwater::semantic {

struct MergeRules;

/// What an argument, or a part of its type, must be.
struct Pattern {
  enum class Kind : std::uint8_t {
    kType,
    kWord,    ///< One of `words`, bare or in quotes.
    kQuoted,  ///< A string literal that is one of `words`.
    kUnit,    ///< `INTERVAL x unit`, with one of `words` for its unit.
    kLambda,
    kStar,
  };
  enum class Trait : std::uint8_t { kNone, kComparable, kOrderable };

  Kind kind = Kind::kType;
  Trait trait = Trait::kNone;
  bool exact = false;                    ///< No coercion.
  std::vector<const BaseType*> members;  ///< Empty for any type.
  BaseSet bases;                         ///< The same as `members`.
  int variable = -1;
  const MergeRules* merge = nullptr;  ///< How the arguments that share `variable` meet.
  std::vector<int> parameter_variables;
  std::vector<Pattern> children;  ///< A container's parts, or a lambda's result.
  std::vector<Formula> lambda_parameters;
  std::vector<std::string_view> words;  ///< Lower case. Empty for any word.

  bool has_word(std::string_view word) const;
};

struct Parameter {
  Pattern pattern;
  Name name;
  bool optional = false;
  bool constant = false;
  bool refuses_null = false;
  bool steers = false;
};

/// Set in a section's heading, or in brackets after a signature.
enum SignatureFlag : std::uint16_t {
  kMakesNoNull = 1U << 0U,  ///< Null only if an argument is.
  kNeverNull = 1U << 1U,
  kCoalesces = 1U << 2U,  ///< Null only if every argument is.
  kVolatile = 1U << 3U,
  kOrdered = 1U << 4U,         ///< Its window needs an `ORDER BY`.
  kOptions = 1U << 5U,         ///< Takes named arguments besides those listed.
  kRare = 1U << 6U,            ///< An unknown argument is not taken to be one that only this overload fits.
  kFoldsNull = 1U << 7U,       ///< With a bare `NULL` for an argument, the result is one too.
  kLikeOperator = 1U << 8U,    ///< Chosen as an operator is.
  kPropagatesNull = 1U << 9U,  ///< Null if an argument is.
  kStrict = kMakesNoNull | kPropagatesNull,
};

/// One overload.
struct Signature {
  std::string_view text;
  std::vector<Parameter> parameters;  ///< Those for `WITHIN GROUP` come last.
  std::size_t ordinary_count = 0;     ///< Without those.
  /// The parameters from `repeat_begin` up to `repeat_end` can be given any number of times.
  std::size_t repeat_begin = 0;
  std::size_t repeat_end = 0;
  std::size_t least_arguments = 0;
  bool has_names = false;
  std::uint16_t flags = 0;
  Formula result;

  bool repeats() const { return repeat_end != 0; }
  bool has(SignatureFlag flag) const { return (flags & flag) == flag; }
  /// Works out `least_arguments` and `has_names`.
  void count_parameters();
};

/// Flags separated by spaces, up to a `]` or the end.
std::uint16_t read_flags(Scanner& scanner);
/// `(parameters) -> result [flags]`.
Signature read_signature(const TypeSystem& types, std::string_view text, std::uint16_t flags = 0);

}  // namespace headwater::semantic
