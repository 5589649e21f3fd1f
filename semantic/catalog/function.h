#pragma once

#include <cstddef>
#include <expected>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/name.h"
#include "base/spelled_enum.h"
#include "semantic/types/operand.h"

namespace headwater::semantic {

class Dialect;
/// All the overloads of one name. Immutable; a built-in one lives as long as the program.
class Function;
struct Signature;

enum class FunctionKind {
  kScalar,
  kAggregate,  ///< May also be called with `OVER`.
  kWindow,     ///< Needs `OVER`, or `WITHIN GROUP` where it has such an overload.
  kTable,
};

// What sets a built-in function apart for the binder, beyond its signatures. `[traits]` lists them.
// clang-format off
HEADWATER_SPELLED_ENUM(FunctionTrait,
  kCountsRows,      ///< Its `*` reads no column.
  kSpreadsStar,     ///< Its `*` passes each column, although a signature would also take the `*` itself.
  kGrouping,        ///< It stands where an aggregate may, but its arguments are keys of GROUP BY.
  kNamesKey,        ///< As a key of GROUP BY, it makes a column of its own name.
  kDistinctWindow,  ///< It takes both DISTINCT and OVER, even if the dialect's other functions do not.
  kNestsWindows,    ///< It may hold window functions, even if the dialect's other functions may not.
  kTakesOrder,      ///< Under `listed-modifiers`, ORDER BY and LIMIT may follow its arguments.
  kSkipsNulls,      ///< Likewise, IGNORE NULLS and RESPECT NULLS.
  kTakesNoFrame,    ///< Its window cannot have a frame.
  kTakesNoOrder,    ///< Its window cannot have an ORDER BY.
  kPrintf,          ///< Its first argument is a pattern that says what the others must be.
  kYieldsToColumn,  ///< Without brackets, it is sooner a column of an open table.
  kPassesTable,     ///< In FROM, it gives the columns of the last table that it is passed, beside its own.
  kTakesTables,     ///< In FROM, a subquery among its arguments is a table, and no value.
  kSearchesTable,   ///< In FROM, it gives the rows of its first table as `base`, and of the second as `query`.
  kUnnests,         ///< In FROM, it gives the elements of an array, or of several side by side.
  kReadsCsv,        ///< In FROM, it gives the columns of the CSV file that its first argument names.
  kReadsPath,       ///< Its second argument is a key or a JSON path into the first.
  kReadsKeys        ///< Each argument after the first is one step of such a path.
)
// clang-format on

/// The built-in of that name, in any letter case, or null. Some have a dot in their name (`net.host`).
/// Forms with a syntax of their own are found too, with their arguments in the order of the plain call:
/// `extract(part, x)`, `substring(x, from, for)`, `trim(x, characters)`, `position(needle, haystack)`,
/// `overlay(x, placing, from, for)`, `coalesce`, `nullif`, `if`, `grouping`.
const Function* find_function(const Dialect& dialect, std::string_view name);
/// For a call in `FROM`, `UNNEST` included (call it once for each array). Where the dialect allows, this may
/// be a scalar function.
const Function* find_table_function(const Dialect& dialect, std::string_view name);
/// One that only MATCH_RECOGNIZE has, or that means something else there.
const Function* find_pattern_function(const Dialect& dialect, std::string_view name);
/// One that is called without brackets, such as `current_date`.
const Function* find_bare_function(const Dialect& dialect, std::string_view name);
/// By its spelling, as `type_operator` takes it.
const Function* find_operator(const Dialect& dialect, std::string_view spelling);
/// "did you mean `coalesce`?", or empty.
std::string suggest_function(const Dialect& dialect, std::string_view name);
/// Sorted.
std::vector<std::string_view> function_names(const Dialect& dialect);

FunctionKind kind_of(const Function& function);
/// False for null, which stands for a function that we do not know.
bool has_trait(const Function* function, FunctionTrait trait);
/// Whether two calls with the same arguments may differ, like `random()` and `now()`.
bool is_volatile(const Function& function);
/// Whether it is known to give a value for a `NULL`, like `coalesce`, `if` and aggregates.
bool sees_nulls(const Function& function);
/// Whether a call is certain to give null if any argument is null. With no `overload`, that must hold for
/// all the overloads but the rare ones.
bool propagates_null(const Function& function, const Signature* overload);
/// Whether the window must have an `ORDER BY`.
bool needs_window_order(const Function& function);
/// Whether that argument only chooses among the others, like the first of `if`.
bool only_steers(const Function& function, std::size_t index);
/// Whether `word`, bare at that position, is a date part or another keyword of the function, and so no
/// column. The number of arguments tells `datediff(day, a, b)` from `datediff(day, a)`.
bool takes_word(const Function& function, std::size_t index, std::size_t argument_count,
                std::string_view word);
/// Whether any of the dialect's functions would take `word` for a date part.
bool is_date_part(const Dialect& dialect, std::string_view word);
/// Whether a lambda may stand at that position, which tells `x -> y` from the JSON operator.
bool takes_lambda(const Function& function, std::size_t index);
/// Each overload, for people to read.
std::vector<std::string> signatures_of(const Function& function);

/// One type for each parameter of the lambda at `index`. Bind the other arguments first, then the lambdas
/// from left to right; one that is not bound yet has `Form::kLambda`, its parameter count and an unknown
/// type.
std::vector<Type> lambda_parameter_types(const Dialect& dialect, const Function& function, Operands arguments,
                                         std::size_t index);

struct CallResult {
  enum class Shape {
    kValue,
    kSet,    ///< Any number of rows, each one value of `type`. The caller names the column.
    kTable,  ///< The fields of `type` are its columns. With an unknown `type`, the relation is open.
  };

  Type type;
  Shape shape = Shape::kValue;
  /// The one that the engine picks. Null if arguments of unknown type let several fit.
  const Signature* overload = nullptr;
};

std::expected<CallResult, TypeError> type_call(const Dialect& dialect, const Function& function,
                                               Operands arguments);

/// One overload of a function that the project declares.
struct UserSignature {
  struct Parameter {
    Name name;
    Type type;  ///< Unknown takes anything.
    bool optional = false;
    bool variadic = false;
  };

  std::vector<Parameter> parameters;
  CallResult result;
};

std::shared_ptr<const Function> declare_function(const Dialect& dialect, Name name, FunctionKind kind,
                                                 std::span<const UserSignature> overloads);

}  // namespace headwater::semantic
