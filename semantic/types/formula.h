#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/name.h"
#include "semantic/types/base_type.h"
#include "semantic/types/data_file.h"

namespace headwater::semantic {

struct Definition;
class TypeSystem;

inline constexpr std::size_t kMaxVariables = 8;
/// The highest `$n`.
inline constexpr std::size_t kMaxNumberedParameters = 8;

/// Computes a type, or a number on the way to one.
struct Formula {
  /// The evaluator relies on the order of the groups.
  // clang-format off
  enum class Operation : std::uint8_t {
    kNumber, kText, kVariable, kParameter, kConstantType, kBuildType, kDefinition, kSpread,
    // On numbers.
    kAdd, kSubtract, kMultiply, kDivide, kMin, kMax, kLess, kLessOrEqual, kEqual, kNotEqual,
    // Choices.
    kAnd, kOr, kIf, kGiven, kEither, kError,
    // On types.
    kIs, kNamed, kCommon, kPlain, kColumn, kElement, kKey, kField, kElements, kNumbered, kFlattened, kCall, kSet, kTable,
    // On the call's arguments.
    kValue, kExceeds, kDigits, kCount, kAmong, kContains, kMadeOf, kEach, kArguments, kPositional, kPairs, kStacked,
    kPictured, kParse, kSchema, kJsonSchema,
  };
  // clang-format on

  Operation operation = Operation::kNumber;
  int number = 0;  ///< Also the index of a variable or parameter.
  std::string_view text;
  Name label;  ///< As a field.
  Type type;
  const BaseType* base = nullptr;
  const Definition* definition = nullptr;
  BaseSet bases;
  std::vector<std::string_view> words;
  std::vector<Formula> operands;
};

/// A formula with a name. Its parameters are its first variables.
struct Definition {
  std::size_t parameter_count = 0;
  Formula body;
};

/// The names of the variables of one signature or definition.
class Variables {
 public:
  /// -1 if there is none.
  int find(std::string_view name) const;
  int find_or_add(const Scanner& scanner, std::string_view name);
  std::size_t size() const { return names_.size(); }

 private:
  std::vector<std::string_view> names_;
};

/// A capital letter starts the name of a type variable.
bool is_type_variable(std::string_view word);

Formula read_formula(const TypeSystem& types, Scanner& scanner, Variables& variables);
/// What follows the name: `(a, b) = formula` or `= formula`.
Definition read_definition(const TypeSystem& types, Scanner& scanner);

}  // namespace headwater::semantic
