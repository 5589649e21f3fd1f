#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/name.h"
#include "base/unknown.h"

namespace headwater::semantic {

/// What a type is in any dialect.
enum class TypeKind : std::uint8_t {
  kUnknown,
  kNull,  ///< Of a bare `NULL`.
  kBoolean,
  kInteger,
  kDecimal,
  kFloat,
  kText,
  kBinary,
  kDate,
  kTime,
  kTimestamp,
  kInterval,
  kUuid,
  kVariant,  ///< JSON, VARIANT, SUPER: its shape is only known at run time.
  kArray,
  kMap,
  kStruct,
  kOther,
};

constexpr bool is_number(TypeKind kind) { return kind >= TypeKind::kInteger && kind <= TypeKind::kFloat; }

struct BaseType;
struct Field;
struct TypeData;

/// A SQL type, and whether its values can be null. One interned word, which any thread may make or read.
/// A known type belongs to the dialect that made it.
class Type {
 public:
  /// Unknown, because nothing declares it.
  Type();
  static Type unknown(UnknownReason reason);

  TypeKind kind() const;
  bool is_unknown() const { return kind() == TypeKind::kUnknown; }
  bool is_known() const { return !is_unknown(); }
  /// Also false for an array of unknown elements, and the like.
  bool is_fully_known() const;
  /// Why this type, or a part of it, is unknown.
  UnknownReason reason() const;
  /// As the engine prints it. An unknown type or part reads `unknown`.
  std::string_view spelling() const;

  /// Precision and scale, or a length.
  std::span<const std::int32_t> parameters() const;
  /// A struct's fields, an array's element, or a map's key and value.
  std::span<const Field> fields() const;
  /// Of an array.
  Type element() const;
  /// Null for an unknown type.
  const BaseType* base() const;

  /// True only where a value is certain not to be null.
  bool never_null() const { return (word_ & kNeverNull) != 0; }
  Type with_never_null(bool never_null) const {
    return Type((word_ & ~kNeverNull) | (never_null ? kNeverNull : 0));
  }
  Type nullable() const { return with_never_null(false); }

  /// Equal but for `never_null`.
  bool same_as(Type other) const { return nullable() == other.nullable(); }
  friend bool operator==(Type, Type) = default;
  /// Depends on the content alone.
  std::size_t hash() const;

  /// Nested deeper than `kMaxDepth`, or spelled with more than `kMaxSpellingBytes`, the type is unknown.
  static Type make(const BaseType& base, std::span<const std::int32_t> parameters = {},
                   std::span<const Field> fields = {});
  static constexpr std::size_t kMaxDepth = 64;
  static constexpr std::size_t kMaxSpellingBytes = std::size_t{1} << 18U;

 private:
  static constexpr std::uintptr_t kNeverNull = 1;

  explicit Type(std::uintptr_t word) : word_(word) {}
  explicit Type(const TypeData* data) : word_(reinterpret_cast<std::uintptr_t>(data)) {}
  const TypeData& data() const {
    return *reinterpret_cast<const TypeData*>(word_ & ~kNeverNull);  // NOLINT(performance-no-int-to-ptr)
  }

  std::uintptr_t word_;
};

struct Field {
  Name name;  ///< May be empty.
  Type type;

  friend bool operator==(const Field&, const Field&) = default;
};

/// What a `Type` points to.
struct TypeData {
  TypeKind kind = TypeKind::kUnknown;
  std::optional<UnknownReason> reason;
  std::uint8_t depth = 0;
  const BaseType* base = nullptr;
  std::span<const std::int32_t> parameters;
  std::span<const Field> fields;
  std::string_view spelling = "unknown";
  std::size_t hash = 0;
};

/// By reason.
extern const std::array<TypeData, kUnknownReasonCount> kUnknownTypes;

inline Type Type::unknown(UnknownReason reason) {
  return Type(&kUnknownTypes[static_cast<std::size_t>(reason)]);
}
inline Type::Type() : Type(unknown(UnknownReason::kUndeclaredSource)) {}
inline TypeKind Type::kind() const { return data().kind; }
inline bool Type::is_fully_known() const { return !data().reason.has_value(); }
inline UnknownReason Type::reason() const { return data().reason.value_or(UnknownReason::kUnsupported); }
inline std::string_view Type::spelling() const { return data().spelling; }
inline std::span<const std::int32_t> Type::parameters() const { return data().parameters; }
inline std::span<const Field> Type::fields() const { return data().fields; }
inline Type Type::element() const { return data().fields.front().type; }
inline const BaseType* Type::base() const { return data().base; }
inline std::size_t Type::hash() const { return data().hash + (word_ & kNeverNull); }

}  // namespace headwater::semantic
