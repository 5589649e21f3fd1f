#pragma once

#include <cassert>
#include <optional>
#include <span>
#include <string_view>

#include "base/name.h"
#include "base/span.h"
#include "base/unknown.h"

/// The syntax tree. Nodes are immutable and live in their `Script`'s arena. Parentheses are gone, and syntax
/// that is only another spelling of something else is lowered to that. Where a part is missing or broken
/// there is an error node, so a pointer is null only if it has `= nullptr` beside it.
namespace headwater::ast {

template <typename T>
using List = std::span<const T>;

struct Expr;
struct Query;
struct Statement;
struct Table;

using ExprList = List<const Expr*>;

/// What expressions, tables, queries and statements share: switch on `kind`, then `get` that struct.
template <typename Kind>
struct Node {
  Kind kind{};
  Span span;

  /// Null if the node is of another kind.
  template <typename T>
  const T* as() const {
    return kind == T::kKind ? static_cast<const T*>(this) : nullptr;
  }

  template <typename T>
  const T& get() const {
    assert(kind == T::kKind);
    return static_cast<const T&>(*this);
  }
};

/// An identifier that was not written, or that is still to be typed (`orders.`), has an empty name.
struct Identifier {
  Name name;  ///< In the case that it was written in, without quotes or escapes.
  Span span;  ///< With its quotes.
  bool quoted = false;
  std::optional<UnknownReason> hole;  ///< Set if the name holds a hole, so that it may be any name.

  bool empty() const { return name.empty(); }
};

/// A dotted name. BigQuery's `a.b.c` within one pair of backticks has three parts.
using Path = List<Identifier>;

struct TypeName;

/// A struct's field, an array's element, or a map's key or value.
struct TypeArgument {
  Identifier name;  ///< Empty but for a named field.
  const TypeName* type;
};

/// A type as written. `int[]`, `int array`, `array<int>` and `array(int)` are all `array` with one argument.
struct TypeName {
  Span span;
  /// In lower case, with one space between words and dots between qualifiers: `double precision`,
  /// `timestamp with time zone`, `interval day to second`, `pg_catalog.int4`. Empty if `unknown` is set.
  Name name;
  List<std::string_view> parameters;  ///< `10` and `2`, `max`, an enum's labels, a fixed array's size.
  List<TypeArgument> arguments;       ///< Of `array`, `map`, `struct`, `row`, `object`, `union`, `range`...
  bool quoted = false;                ///< `"char"`.
  std::optional<UnknownReason> unknown;  ///< A hole, or a syntax error.
};

}  // namespace headwater::ast
