#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "semantic/types/operand.h"

namespace headwater::semantic {

/// What the spelling of a number tells.
struct NumberText {
  enum class Sort { kInteger, kDecimal, kFloat, kHex };

  Sort sort = Sort::kInteger;
  int digits = 0;       ///< All that are written, leading zeros too.
  int significant = 0;  ///< The digits without leading zeros.
  int scale = 0;
  int bits = 0;  ///< That an integer needs besides its sign. Approximate above 128.
};

NumberText read_number_text(std::string_view text, bool negative);

/// Of an integer literal that fits.
std::optional<std::int64_t> integer_value(const Operand& operand);

/// False only where no engine would read the text as a value of that kind.
bool could_be_value_of(TypeKind kind, std::string_view text);

/// Fails if `operand` is a string literal that cannot be a value of `target`.
Checked check_literal_text(const Operand& operand, Type target);

}  // namespace headwater::semantic
