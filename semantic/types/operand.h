#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/name.h"
#include "base/rules.h"
#include "semantic/types/type.h"

namespace headwater::semantic {

/// All that typing knows of an expression. Literals coerce more freely than columns, so an operand that comes
/// from literals.h must reach the operator or call as it is, through any brackets.
struct Operand {
  enum class Form : std::uint8_t {
    kExpression,
    kColumn,    ///< A plain column or field.
    kConstant,  ///< A literal of another kind, or an expression that reads no column.
    kNumber,
    kString,
    kInterval,  ///< `INTERVAL x unit`; `text` is the last unit.
    kWord,      ///< A bare word that is no column, such as a date part. Has no type.
    kLambda,    ///< `type` is that of its body.
    kStar,      ///< As in `count(*)`. Has no type.
    kTypeName,  ///< A type written as an argument.
  };

  /// Only followed under the setting `folds_null_calls`.
  enum class Folding : std::uint8_t {
    kNone,
    kNull,    ///< A `NULL` constant that keeps its type.
    kFolded,  ///< A call that the engine may replace by a `NULL` that fits any type.
  };

  Type type;
  Form form = Form::kExpression;
  Folding folding = Folding::kNone;
  bool negative = false;      ///< A number after a minus sign.
  bool within_group = false;  ///< A key of `WITHIN GROUP (ORDER BY ...)`. These follow the arguments.
  bool reads_column = false;  ///< Certainly no constant, whatever its form.
  std::uint8_t lambda_parameters = 0;
  /// A number as written, a string's value, a word, or a column's name.
  std::string_view text;
  /// From `name => x` or `name := x`, or the alias in `struct(x AS name)`.
  Name name;

  bool is_null_constant() const { return folding != Folding::kNone || type.kind() == TypeKind::kNull; }
  bool varies() const { return form == Form::kColumn || (reads_column && type.is_known()); }
};

using Operands = std::span<const Operand>;

/// Why the engine would refuse an expression. An unknown type never causes one.
struct TypeError {
  Rule rule = rules::kTypeMismatch;
  std::string message;
  std::string help;
  std::optional<std::size_t> operand;  ///< The one at fault, unless it is the whole expression.
  /// What the expression goes on with. It is only known if some mode of the engine accepts it.
  Type type = Type::unknown(UnknownReason::kEarlierError);
};

using Typed = std::expected<Type, TypeError>;
using Checked = std::expected<void, TypeError>;

}  // namespace headwater::semantic
