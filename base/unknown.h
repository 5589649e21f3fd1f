#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace headwater {

/// Why a value, a type or a relation's columns are not known.
enum class UnknownReason : std::uint8_t {
  kUndeclaredSource,  ///< Nothing declares the table's columns, or this column's type.
  kWarehouseCall,     ///< Only data can answer.
  kUnsetVariable,     ///< A `var` or `env_var` with no value.
  kMissingPackage,
  kUnknownFunction,
  kUnknownTypeName,
  kEarlierError,
  kUnsupported,  ///< Our own gap.
};
inline constexpr std::size_t kUnknownReasonCount = 8;

/// In kebab case, as the JSON output spells it.
std::string_view reason_name(UnknownReason reason);

// A hole is the text of an unknown template value. It is one of the code points from U+FDD0 on, which Unicode
// sets aside for a program's own use, so it travels through macros and string operations like any character
// and still tells its reason.

inline constexpr std::size_t kHoleBytes = 3;

std::string hole_text(UnknownReason reason);
/// The reason of the hole that `text` starts with.
std::optional<UnknownReason> hole_at(std::string_view text);
/// The offset of the first hole at or after `from`, or `npos`.
std::size_t find_hole(std::string_view text, std::size_t from = 0);
inline bool has_hole(std::string_view text) { return find_hole(text) != std::string_view::npos; }
/// For people: each hole becomes `__unknown__`.
std::string with_visible_holes(std::string_view text);

/// How `with_visible_holes` spells a hole.
inline constexpr std::string_view kVisibleHole = "__unknown__";

}  // namespace headwater
