#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "semantic/types/type.h"

namespace headwater::semantic {

inline constexpr std::size_t kMaxBaseTypes = 128;
inline constexpr std::size_t kMaxTypeParameters = 2;

/// By `BaseType::id`.
using BaseSet = std::bitset<kMaxBaseTypes>;

/// One line of a dialect's `[types]`: a type before it has parameters or elements.
struct BaseType {
  std::string_view name;
  std::uint8_t id = 0;
  TypeKind kind = TypeKind::kOther;

  std::string_view print;
  std::string_view print_bare;  ///< Without parameters, if that is not `print` with nothing filled in.
  std::string_view print_field = "{name} {type}";
  std::string_view separator = ", ";
  std::string_view parameter_separator = ",";
  std::string_view quote = "\"";
  std::span<const std::string_view> quoted_words;  ///< Field names that are printed in quotes.

  std::size_t parameter_count = 0;
  std::vector<std::int32_t> defaults;
  Type plain;     ///< Without parameters: either there is no limit, or we do not know it.
  Type standard;  ///< With the default parameters.

  int cost = 100;  ///< Of coercing to this type.
  int digits = 0;  ///< The precision that an integer has as a decimal.
  int bits = 0;    ///< Of an integer, without the sign.
  bool is_unsigned = false;
  std::string_view category;
  bool holds_json = false;
  bool has_iso_text = false;  ///< Its literals have one form only, as in `2024-01-31` and `23:59:00`.
  bool preferred = false;
  bool comparable = true;
  bool orderable = true;

  bool is_container() const {
    return kind == TypeKind::kArray || kind == TypeKind::kMap || kind == TypeKind::kStruct;
  }
};

/// Literals coerce by rules of their own, so every dialect has a base type for each sort.
inline constexpr std::uint8_t kStringLiteralId = 0;
inline constexpr std::uint8_t kIntegerLiteralId = 1;
inline constexpr std::uint8_t kDecimalLiteralId = 2;
inline constexpr std::uint8_t kFloatLiteralId = 3;
inline constexpr std::uint8_t kFirstDeclaredId = 4;

/// Keeps as many parameters as the type takes, and fills in a missing scale or the defaults.
Type with_parameters(const BaseType& base, std::span<const std::int32_t> parameters);
/// Without parameters, at any depth.
Type without_parameters(Type type);

}  // namespace headwater::semantic
